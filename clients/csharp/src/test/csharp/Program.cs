using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Stemcall;

/// <summary>Runs one group of checks, named by the first argument. The Java tests read what it prints.</summary>
static class Program
{
    static void Main(string[] args)
    {
        switch (args[0])
        {
        case "scenario":
            new Scenario(args[1]).Play();
            break;
        case "untrusting":
            args.Skip(1).ToList().ForEach(Tls.Reach);
            break;
        case "trusting":
            Tls.Trust(args[1]);
            args.Skip(2).ToList().ForEach(Tls.Reach);
            break;
        case "values":
            Values.Run(args[1], args.ElementAtOrDefault(2));
            break;
        case "replay":
            new Replay().Run(args[1]);
            break;
        default:
            Type[] groups = { typeof(Protocol), typeof(Sync), typeof(Reconnect), typeof(Allocation) };
            foreach (var check in groups.SelectMany(group =>
                                                        group.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                check.Invoke(null, new object[] { new FakeHost() });
                Console.WriteLine("ok " + check.Name);
            }
            break;
        }
        Ending.Finish();
    }
}

static class Expect
{
    public static void Equal(object expected, object actual)
    {
        if (Show(expected) != Show(actual))
        {
            throw new Exception($"expected {Show(expected)}, but got {Show(actual)}");
        }
    }

    public static void True(bool holds) => Equal(true, holds);

    public static T Throws<T>(Action action)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception("expected " + typeof(T).Name);
    }

    public static StemcallException Failed(Code code, Task task)
    {
        True(task.IsFaulted);
        var error = (StemcallException)task.Exception.InnerException;
        Equal(code, error.Code);
        return error;
    }

    static string Show(object value)
    {
        return value is IEnumerable each && !(value is string) ? string.Join(", ", each.Cast<object>().Select(Show))
                                                               : value?.ToString() ?? "null";
    }
}
