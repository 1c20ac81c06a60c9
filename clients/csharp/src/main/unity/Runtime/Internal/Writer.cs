using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Stemcall.Internal
{
    /// <summary>
    /// Builds one frame at a time in a reused array. A value that the wire can't carry is an ArgumentException that
    /// names the argument. It belongs to the thread that polls.
    /// </summary>
    internal sealed class Writer
    {
        /// <summary>Room in front of the kind byte for the size, which is known last.</summary>
        private const int SizeRoom = 4;

        private byte[] bytes = new byte[256];
        private int position;
        private int payloadStart;
        private int maxCollectionSize;
        private int depth;
        private string argument;

        public int PayloadBytes => position - payloadStart;

        public ArraySegment<byte> Payload => new ArraySegment<byte>(bytes, payloadStart, PayloadBytes);

        public Writer Begin(FrameKind kind)
        {
            position = SizeRoom;
            depth = 0;
            argument = null;
            UInt8((byte)kind);
            return BeginPayload(0);
        }

        public Writer BeginPayload(int collectionLimit)
        {
            payloadStart = position;
            maxCollectionSize = collectionLimit;
            return this;
        }

        /// <summary>The whole frame, which is valid until the next Begin.</summary>
        public ArraySegment<byte> Finish()
        {
            int size = position - SizeRoom;
            int digits = size < 1 << 7 ? 1 : size < 1 << 14 ? 2 : size < 1 << 21 ? 3 : 4;
            int start = SizeRoom - digits;
            for (int i = 0; i < digits; i++)
            {
                bytes[start + i] = (byte)((size >> (7 * i) & 0x7f) | (i < digits - 1 ? 0x80 : 0));
            }
            return new ArraySegment<byte>(bytes, start, position - start);
        }

        /// <summary>Names what the next errors are about.</summary>
        public void Argument(string name) => argument = name;

        public ArgumentException Bad(string rule) => new ArgumentException(rule, argument);

        public void EnterRefType(object value)
        {
            Present(value);
            Require(++depth <= Reader.MaxDepth, "RefTypes are nested over 32 deep");
        }

        public void LeaveRefType() => depth--;

        public void Bool(bool value) => Integer(value ? 1 : 0, 1);

        public void Int8(sbyte value) => Integer(value, 1);

        public void UInt8(byte value) => Integer(value, 1);

        public void Int16(short value) => Integer(value, 2);

        public void UInt16(ushort value) => Integer(value, 2);

        public void Int32(int value) => Integer(value, 4);

        public void UInt32(uint value) => Integer(value, 4);

        public void Int64(long value) => Integer(value, 8);

        public void UInt64(ulong value) => Integer(unchecked((long)value), 8);

        public void Ident(long value)
        {
            Require(value >= 0 && value <= Reader.MaxIdent, "an ident is outside 0 to 2^53-1");
            Int64(value);
        }

        public void Float32(float value)
        {
            Finite(value);
            Int32(new FloatBits { Value = value }.Bits);
        }

        public void Float64(double value)
        {
            Finite(value);
            Int64(BitConverter.DoubleToInt64Bits(value));
        }

        /// <summary>Half a surrogate pair becomes U+FFFD.</summary>
        public void String(string value)
        {
            int count = Encoding.UTF8.GetByteCount(Text(value));
            Int32(count);
            int start = Take(count);
            Encoding.UTF8.GetBytes(value, 0, value.Length, bytes, start);
        }

        public void HString(string value) => UInt64(HStrings.Hash(Text(value)));

        public void Any(object value)
        {
            try
            {
                String(JsonPrinter.Print(value));
            }
            catch (FormatException e)
            {
                throw Bad(e.Message);
            }
        }

        public void Bytes(byte[] value)
        {
            Count(Present(value).Length);
            int start = Take(value.Length);
            Buffer.BlockCopy(value, 0, bytes, start, value.Length);
        }

        public void Array<T>(T[] elements, Action<Writer, T> element)
        {
            Count(Present(elements).Length);
            foreach (T each in elements)
            {
                element(this, each);
            }
        }

        public void Dictionary<K, V>(Dictionary<K, V> pairs, Action<Writer, K> key, Action<Writer, V> value)
        {
            Count(Present(pairs).Count);
            foreach (KeyValuePair<K, V> pair in pairs)
            {
                key(this, pair.Key);
                value(this, pair.Value);
            }
        }

        public void Nullable<T>(T value, Action<Writer, T> present)
        {
            Bool(value != null);
            if (value != null)
            {
                present(this, value);
            }
        }

        private void Count(int count)
        {
            if (maxCollectionSize != 0 && count > maxCollectionSize)
            {
                throw Bad("a collection of " + count + " is over MaxCollectionSize " + maxCollectionSize);
            }
            Int32(count);
        }

        private void Integer(long value, int count)
        {
            int start = Take(count);
            for (int i = 0; i < count; i++)
            {
                bytes[start + i] = (byte)(value >> (8 * i) & 0xff);
            }
        }

        /// <summary>It may replace the array, so call it before reading that field.</summary>
        private int Take(int count)
        {
            if (count > bytes.Length - position)
            {
                System.Array.Resize(ref bytes, Math.Max(checked(position + count), bytes.Length * 2));
            }
            position += count;
            return position - count;
        }

        private string Text(string value)
        {
            Require(Present(value).IndexOf('\0') < 0, "a string holds NUL");
            return value;
        }

        private T Present<T>(T value)
        {
            Require(value != null, "a value is null, but its type is not nullable");
            return value;
        }

        private void Finite(double value)
        {
            Require(!double.IsNaN(value) && !double.IsInfinity(value), "a float is NaN or infinite");
        }

        private void Require(bool holds, string brokenRule)
        {
            if (!holds)
            {
                throw Bad(brokenRule);
            }
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct FloatBits
        {
            [FieldOffset(0)]
            public float Value;

            [FieldOffset(0)]
            public int Bits;
        }
    }
}
