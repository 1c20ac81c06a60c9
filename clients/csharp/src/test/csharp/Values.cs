using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Stemcall;

/// <summary>
/// For each line "type hex" of a file, prints "value refused", or "value hex json": the bytes that the decoded value
/// encodes to, and what it means. With a URL, the value goes through a real host's echo in between.
/// </summary>
static class Values
{
    public static void Run(string file, string url)
    {
        var fake = new FakeHost();
        object server = fake.Arrive().ServerCall;
        Scenario.Guest guest = url == null ? null : new Scenario.Guest(url);
        foreach (string[] words in File.ReadLines(file).Select(line => line.Split(' ')))
        {
            Task decoded = Invoke(server, "Get" + words[0]);
            byte[] ticket = fake.Sent().Last().Skip(5).ToArray();
            fake.Deliver(FakeHost.Frame(5, ticket, FakeHost.Hex(words[1])));
            if (decoded.IsFaulted)
            {
                Expect.Failed(Code.Malformed, decoded);
                Console.WriteLine("value refused");
                continue;
            }
            object value = ResultOf(decoded);
            if (guest != null)
            {
                value = ResultOf(guest.Wait(Invoke(guest.Server, "Echo" + words[0], value)));
            }
            Invoke(server, "Echo" + words[0], value);
            string hex = string.Concat(fake.Sent().Last().Skip(9).Select(part => part.ToString("x2")));
            Console.WriteLine($"value {hex} {Json(value)}");
        }
    }

    static Task Invoke(object caller, string name, params object[] arguments)
    {
        return (Task)caller.GetType().GetMethod(name).Invoke(caller, arguments);
    }

    static object ResultOf(Task task) => task.GetType().GetProperty("Result").GetValue(task);

    public static string Json(object value)
    {
        if (value is string text)
        {
            return "\"" + string.Concat(text.Select(letter => $"\\u{(int)letter:x4}")) + "\"";
        }
        if (value is IDictionary pairs)
        {
            return Fields(pairs.Keys.Cast<object>(), key => key as string ?? Json(key), key => pairs[key]);
        }
        if (value is IEnumerable elements)
        {
            return "[" + string.Join(",", elements.Cast<object>().Select(Json)) + "]";
        }
        if (value is float || value is double)
        {
            return Convert.ToDouble(value).ToString("E16", CultureInfo.InvariantCulture);
        }
        if (value == null || value is IConvertible)
        {
            return value is Enum member ? member.ToString("D") : value?.ToString().ToLowerInvariant() ?? "null";
        }
        return Fields(value.GetType().GetFields(), field => field.Name, field => field.GetValue(value));
    }

    public static string Fields<T>(IEnumerable<T> each, Func<T, string> name, Func<T, object> value)
    {
        return "{" + string.Join(",", each.Select(one => Json(name(one)) + ":" + Json(value(one)))) + "}";
    }
}
