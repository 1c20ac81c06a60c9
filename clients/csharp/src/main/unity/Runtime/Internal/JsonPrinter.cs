using System;
using System.Collections;
using System.Globalization;
using System.Text;

namespace Stemcall.Internal
{
    /// <summary>Writes an any: null, bools, numbers, strings, lists, and dictionaries with string keys.</summary>
    internal static class JsonPrinter
    {
        /// <summary>Throws a FormatException for any other value.</summary>
        public static string Print(object value)
        {
            var json = new StringBuilder();
            Value(json, value, 1);
            return json.ToString();
        }

        private static void Value(StringBuilder json, object value, int depth)
        {
            if (value == null || value is bool)
            {
                json.Append(value == null ? "null" : (bool)value ? "true" : "false");
            }
            else if (value is string text)
            {
                Text(json, text);
            }
            else if (!(value is ICollection))
            {
                json.Append(Number(value));
            }
            else if (depth > Reader.MaxDepth)
            {
                throw new FormatException("JSON is nested over 32 deep");
            }
            else if (value is IDictionary fields)
            {
                Fields(json, fields, depth);
            }
            else
            {
                Elements(json, (ICollection)value, depth);
            }
        }

        private static void Elements(StringBuilder json, ICollection elements, int depth)
        {
            int start = json.Append('[').Length;
            foreach (object element in elements)
            {
                Value(json.Append(json.Length > start ? "," : ""), element, depth + 1);
            }
            json.Append(']');
        }

        private static void Fields(StringBuilder json, IDictionary fields, int depth)
        {
            int start = json.Append('{').Length;
            foreach (DictionaryEntry field in fields)
            {
                string key = field.Key as string ?? throw new FormatException("a JSON key must be a string");
                Text(json.Append(json.Length > start ? "," : ""), key);
                Value(json.Append(':'), field.Value, depth + 1);
            }
            json.Append('}');
        }

        private static string Number(object value)
        {
            TypeCode type = Convert.GetTypeCode(value);
            if (type < TypeCode.SByte || type > TypeCode.Double || value is Enum)
            {
                throw new FormatException(
                    "a value of type any holds only null, bools, numbers, strings, lists and dictionaries");
            }
            double number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
            if (double.IsNaN(number) || double.IsInfinity(number) || (type <= TypeCode.UInt64 && !FitsDouble(value)))
            {
                throw new FormatException("a JSON number must be finite, and one that a double holds exactly");
            }
            return number.ToString("G17", CultureInfo.InvariantCulture);
        }

        private static bool FitsDouble(object integer)
        {
            ulong digits = (ulong)Math.Abs(Convert.ToDecimal(integer, CultureInfo.InvariantCulture));
            while (digits > Reader.MaxIdent && digits % 2 == 0)
            {
                digits /= 2;
            }
            return digits <= Reader.MaxIdent;
        }

        private static void Text(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char letter in text)
            {
                if (letter == '\0')
                {
                    throw new FormatException("JSON text holds NUL");
                }
                if (letter < ' ' || letter == '"' || letter == '\\')
                {
                    json.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    json.Append(letter);
                }
            }
            json.Append('"');
        }
    }
}
