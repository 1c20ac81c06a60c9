using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Stemcall;
using Stemcall.Game;

/// <summary>Runs a file of commands against a fake host, and prints what the client did as lines of JSON.</summary>
sealed class Replay
{
    readonly List<string> events = new List<string>();
    FakeHost host;

    public void Run(string file)
    {
        foreach (string[] words in File.ReadLines(file).Select(line => line.Split(' ')))
        {
            switch (words[0])
            {
            case "connect":
                Connect();
                break;
            case "frame":
                host.Last.Queue(FakeHost.Hex(words[1]));
                break;
            case "pong":
                host.Last.Queue(FakeHost.Frame(8, host.LastPing));
                break;
            case "clock":
                host.Now = long.Parse(words[1]);
                break;
            case "steer":
                Steer((Runner)host.Client.Objects[9]);
                break;
            case "measure":
                host.Client.Poll();
                Measure((Runner)host.Client.Objects[9], (Runner)host.Client.Objects[10]);
                break;
            case "report":
                host.Client.Poll();
                string world = Values.Fields(host.Client.Objects.Values, each => each.Id.ToString(), Describe);
                Console.WriteLine($"{{\"events\":{Values.Json(events)},\"world\":{world}}}");
                events.Clear();
                break;
            case "forget":
                host.Client.Poll();
                events.Clear();
                break;
            }
        }
    }

    static object Describe(WorldObject subject)
    {
        var values =
            subject.GetType()
                .GetProperties(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                .Where(property => subject is Probe && !property.PropertyType.IsNested)
                .ToDictionary(property => property.Name.TrimEnd('_'), property => Plain(property.GetValue(subject)));
        values["area"] = (subject as WorldEntity)?.Area?.Id;
        values["owner"] = (subject as WorldEntity)?.OwnerId;
        return values;
    }

    /// <summary>A vector is a list, and a dictionary a list of pairs.</summary>
    static object Plain(object value)
    {
        if (value is IDictionary pairs)
        {
            return pairs.Keys.Cast<object>().Select(key => new[] { key, pairs[key] });
        }
        return value is Vector2 vector ? new[] { vector.x, vector.y } : value;
    }

    static void Steer(Runner runner)
    {
        int samples = 0;
        runner.Control.Steer(
            (out Vector2 heading) =>
            {
                heading = new Vector2(1, 0);
                return ++samples <= 60;
            },
            (state, heading) => state.Position = new Vector2(state.Position.x + 0.123f * heading.x, 0));
    }

    void Measure(Runner own, Runner other)
    {
        var values = new Dictionary<string, object>();
        values["own"] = own.Smooth.Position.x;
        values["other"] = other.Smooth.Position.x;
        values["predicted"] = own.Predicted.Position.x;
        values["ping"] = host.Client.Ping;
        values["serverTime"] = host.Client.ServerTime;
        values["sent"] = host.Sent().Select(frame => BitConverter.ToString(frame).Replace("-", ""));
        Console.WriteLine(Values.Json(values));
    }

    void Connect()
    {
        host = new FakeHost();
        host.Arrive();
        host.Client.Appeared += appeared => events.Add("appear " + appeared.Id);
        host.Client.Vanished += vanished => events.Add("vanish " + vanished.Id);
        host.Client.Changed += (changed, member) => events.Add($"change {changed.Id} {member.TrimEnd('_')}");
        host.Client.Placed += entity => events.Add("place " + entity.Id);
        host.Client.Failed += (name, error) => events.Add($"failed {error.Code} {error.Reason}");
        host.Client.Closed += (code, reason) => events.Add("closed " + code);
    }
}
