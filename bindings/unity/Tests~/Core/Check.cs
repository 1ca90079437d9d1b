using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Vrrig;

/// <summary>Runs the public methods of each class whose name ends in "Tests", or only those named.</summary>
static class Check
{
    static int Main(string[] names)
    {
        MethodInfo[] tests = typeof(Check).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => names.Length == 0 || names.Contains(test.Name)).ToArray();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"{test.DeclaringType}.{test.Name}: {failure.InnerException}\n");
                failed++;
            }
        }
        Console.Error.WriteLine($"{tests.Length - failed} of {tests.Length} C# tests passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    public static void That(bool condition)
    {
        if (!condition)
            throw new Exception("a condition does not hold");
    }

    public static void Equal<T>(T expected, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
            throw new Exception($"expected {expected}, got {actual}");
    }

    public static void Near(double expected, double actual, double tolerance)
    {
        if (!(Math.Abs(expected - actual) <= tolerance))
            throw new Exception($"expected {expected} within {tolerance}, got {actual}");
    }

    public static void Near(Float3 expected, Float3 actual, double tolerance)
    {
        Near(expected.X, actual.X, tolerance);
        Near(expected.Y, actual.Y, tolerance);
        Near(expected.Z, actual.Z, tolerance);
    }

    public static void SameBits<T>(T[] expected, T[] actual) where T : struct =>
        That(Bytes(expected).SequenceEqual(Bytes(actual)));

    static byte[] Bytes<T>(T[] values) where T : struct => MemoryMarshal.AsBytes(values.AsSpan()).ToArray();

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    public static void Fails(Result result, string words, Action action)
    {
        var failure = Throws<VrrigException>(action);
        Equal(result, failure.Result);
        if (!failure.Message.Contains(words))
            throw new Exception($"\"{failure.Message}\" lacks \"{words}\"");
    }

    public static void MakesNoGarbage(Action frame)
    {
        frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; i++)
            frame();
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }
}
