using System;
using System.Linq;
using System.Reflection;
using System.Text;

public static class Dump
{
    /// <summary>Prints each value that Unity's serializer would see, with its path. None may be null.</summary>
    public static void Print(object root, string path)
    {
        var lines = new StringBuilder();
        Add(lines, root, path);
        Console.Write(lines);
    }

    /// <summary>The bytes of code in the program's largest method.</summary>
    public static int LargestMethod() => Assembly.GetExecutingAssembly().GetTypes()
        .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
        .Max(method => method.GetMethodBody().GetILAsByteArray().Length);

    static void Add(StringBuilder lines, object value, string path)
    {
        var type = value.GetType();
        if (!type.IsSerializable) throw new Exception(path + " isn't serializable");
        if (type == typeof(string))
        {
            var bytes = BitConverter.ToString(Encoding.UTF8.GetBytes((string)value));
            lines.Append($"{path} {bytes.Replace("-", "").ToLowerInvariant()}\n");
        }
        else if (type.IsPrimitive)
        {
            lines.Append($"{path} {BitConverter.DoubleToInt64Bits(Convert.ToDouble(value)):x}\n");
        }
        else if (type.IsArray)
        {
            var items = (Array)value;
            for (var index = 0; index < items.Length; index++) Add(lines, items.GetValue(index), $"{path}[{index}]");
        }
        else
        {
            foreach (var field in type.GetFields(BindingFlags.Instance | BindingFlags.Public))
                Add(lines, field.GetValue(value), $"{path}.{field.Name}");
        }
    }
}
