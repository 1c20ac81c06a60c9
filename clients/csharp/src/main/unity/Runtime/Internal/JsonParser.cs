using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Stemcall.Internal
{
    /// <summary>
    /// The JSON of an any, by the wire's rules; Unity ships no parser for untyped JSON. Values are null, bool, double,
    /// string, List of object, and Dictionary of string to object. A broken rule is a FormatException.
    /// </summary>
    internal sealed class JsonParser
    {
        private const string Invalid = "a value of type any is not valid JSON";

        private readonly string text;
        private int position;

        private JsonParser(string text)
        {
            this.text = text;
        }

        /// <summary>NUL stands for the end, since no string holds one.</summary>
        private char Next => position < text.Length ? text[position] : '\0';

        public static object Parse(string text)
        {
            var parser = new JsonParser(text);
            object value = parser.Value(1);
            Require(parser.position == text.Length, Invalid);
            return value;
        }

        private static void Require(bool holds, string brokenRule)
        {
            if (!holds)
            {
                throw new FormatException(brokenRule);
            }
        }

        private object Value(int depth)
        {
            SkipSpace();
            Require(depth <= Reader.MaxDepth || (Next != '[' && Next != '{'), "JSON is nested over 32 deep");
            object value = Accept("[") ? Elements(depth) : Accept("{") ? Fields(depth) : Scalar();
            SkipSpace();
            return value;
        }

        private object Scalar()
        {
            if (Accept("null"))
            {
                return null;
            }
            if (Accept("true"))
            {
                return true;
            }
            if (Accept("false"))
            {
                return false;
            }
            return Accept("\"") ? Text() : (object)Number();
        }

        private object Elements(int depth)
        {
            var elements = new List<object>();
            for (SkipSpace(); !Accept("]");)
            {
                Require(elements.Count == 0 || Accept(","), Invalid);
                elements.Add(Value(depth + 1));
            }
            return elements;
        }

        private object Fields(int depth)
        {
            var fields = new Dictionary<string, object>();
            for (SkipSpace(); !Accept("}");)
            {
                Require(fields.Count == 0 || Accept(","), Invalid);
                var key = Value(depth + 1) as string;
                Require(key != null && Accept(":"), Invalid);
                Require(!fields.ContainsKey(key), "a JSON object has a duplicate key");
                fields.Add(key, Value(depth + 1));
            }
            return fields;
        }

        private double Number()
        {
            int start = position;
            bool negative = Accept("-");
            if (!Accept("0"))
            {
                Digits();
            }
            if (Accept("."))
            {
                Digits();
            }
            if (Accept("e") || Accept("E"))
            {
                position += Next == '+' || Next == '-' ? 1 : 0;
                Digits();
            }
            string digits = text.Substring(start, position - start);
            bool parsed = double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out double number);
            Require(parsed && !double.IsInfinity(number), "a JSON number is not finite");
            // Older runtimes drop the sign of a zero.
            return negative && number == 0 ? BitConverter.Int64BitsToDouble(long.MinValue) : number;
        }

        private void Digits()
        {
            int start = position;
            while (Next >= '0' && Next <= '9')
            {
                position++;
            }
            Require(position > start, Invalid);
        }

        private string Text()
        {
            const string Unholdable = "JSON text holds NUL or half a surrogate pair";
            var built = new StringBuilder();
            bool pairOpen = false;
            while (!Accept("\""))
            {
                Require(Next >= ' ', Invalid);
                char letter = Accept("\\") ? Escape() : text[position++];
                Require(letter != '\0' && char.IsLowSurrogate(letter) == pairOpen, Unholdable);
                pairOpen = char.IsHighSurrogate(letter);
                built.Append(letter);
            }
            Require(!pairOpen, Unholdable);
            return built.ToString();
        }

        private char Escape()
        {
            if (!Accept("u"))
            {
                int index = "\"\\/bfnrt".IndexOf(Next);
                Require(index >= 0, Invalid);
                position++;
                return "\"\\/\b\f\n\r\t"[index];
            }
            int unit = 0;
            for (int end = position + 4; position < end; position++)
            {
                Require(Uri.IsHexDigit(Next), Invalid);
                unit = unit * 16 + Uri.FromHex(Next);
            }
            return (char)unit;
        }

        private void SkipSpace()
        {
            while (Next == ' ' || Next == '\t' || Next == '\n' || Next == '\r')
            {
                position++;
            }
        }

        private bool Accept(string token)
        {
            bool found = Next == token[0] && string.CompareOrdinal(text, position, token, 0, token.Length) == 0;
            position += found ? token.Length : 0;
            return found;
        }
    }
}
