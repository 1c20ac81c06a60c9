using System;
using System.Collections.Generic;
using System.Text;

namespace Stemcall.Internal
{
    /// <summary>
    /// Checks and decodes one frame's body. A broken rule is a StemcallException, and nothing is allocated for a count
    /// that the remaining bytes can't hold. It belongs to the thread that polls.
    /// </summary>
    internal sealed class Reader
    {
        public const int MaxDepth = 32;
        public const long MaxIdent = (1L << 53) - 1;

        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

        private readonly HStrings hstrings;
        private byte[] bytes;
        private int position;
        private int end;
        private int depth;
        private string argument;
        private double[] lanes;
        private int nextLane;

        public Reader(HStrings hstrings)
        {
            this.hstrings = hstrings;
        }

        public int MaxCollectionSize { get; set; }

        public int Remaining => end - position;

        public Reader Reset(byte[] source, int offset, int count)
        {
            bytes = source;
            lanes = null;
            position = offset;
            end = offset + count;
            depth = 0;
            argument = null;
            MaxCollectionSize = 0;
            return this;
        }

        /// <summary>Makes the floats of a quantized value the next floats that it reads.</summary>
        public void Reset(double[] floats)
        {
            Reset(null, 0, 0);
            lanes = floats;
            nextLane = 0;
        }

        /// <summary>Moves past so many bytes, and points another reader at just those.</summary>
        public void Slice(long count, Reader other)
        {
            int size = Fitting(count, 1);
            other.Reset(bytes, Take(size), size);
        }

        /// <summary>A broken rule of this kind closes the connection, even inside a value.</summary>
        public static void RequireOfFrame(bool holds, string brokenRule)
        {
            if (!holds)
            {
                throw new StemcallException(Code.Protocol, brokenRule);
            }
        }

        /// <summary>Moves past the next byte if it is this one.</summary>
        public bool SkipIf(byte expected)
        {
            bool found = Remaining > 0 && bytes[position] == expected;
            position += found ? 1 : 0;
            return found;
        }

        public long Varint()
        {
            long value = 0;
            for (int shift = 0, digit = 0x80; digit >= 0x80; shift += 7)
            {
                RequireOfFrame(shift < 56 && position < end, "a varint is incomplete, or has over eight bytes");
                digit = bytes[position++];
                value |= (long)(digit & 0x7f) << shift;
            }
            RequireOfFrame(value <= MaxIdent, "a varint is over 2^53-1");
            return value;
        }

        /// <summary>Names what the next errors are about.</summary>
        public void Argument(string name) => argument = name;

        public StemcallException Malformed(string rule) => Broken(Code.Malformed, rule);

        public void End()
        {
            argument = null;
            Require(position == end, "bytes are left over");
        }

        /// <summary>Gives back a value that has just been read, if nothing follows it.</summary>
        public T Last<T>(T value)
        {
            End();
            return value;
        }

        public void EnterRefType() => Require(++depth <= MaxDepth, "RefTypes are nested over 32 deep");

        public void LeaveRefType() => depth--;

        public bool Bool()
        {
            byte value = UInt8();
            Require(value <= 1, "a bool or a nullable's first byte is neither 0 nor 1");
            return value == 1;
        }

        public sbyte Int8() => unchecked((sbyte)UInt8());

        public byte UInt8() => bytes[Take(1)];

        public short Int16() => BitConverter.ToInt16(bytes, Take(2));

        public ushort UInt16() => BitConverter.ToUInt16(bytes, Take(2));

        public int Int32() => BitConverter.ToInt32(bytes, Take(4));

        public uint UInt32() => BitConverter.ToUInt32(bytes, Take(4));

        public long Int64() => BitConverter.ToInt64(bytes, Take(8));

        public ulong UInt64() => BitConverter.ToUInt64(bytes, Take(8));

        public long Ident()
        {
            long value = Int64();
            Require(value >= 0 && value <= MaxIdent, "an ident is outside 0 to 2^53-1");
            return value;
        }

        public float Float32() => (float)Finite(lanes == null ? BitConverter.ToSingle(bytes, Take(4))
                                                              : (float)lanes[nextLane++]);

        public double Float64() => Finite(lanes == null ? BitConverter.ToDouble(bytes, Take(8)) : lanes[nextLane++]);

        public string String()
        {
            int count = Fitting(Int32(), 1);
            try
            {
                string text = StrictUtf8.GetString(bytes, Take(count), count);
                Require(text.IndexOf('\0') < 0, "a string holds NUL");
                return text;
            }
            catch (DecoderFallbackException)
            {
                throw Malformed("a string is not valid UTF-8");
            }
        }

        public string HString()
        {
            Require(hstrings.TryFind(UInt64(), out string text), "an hstring is not a known text");
            return text;
        }

        public object Any()
        {
            try
            {
                return JsonParser.Parse(String());
            }
            catch (FormatException e)
            {
                throw Malformed(e.Message);
            }
        }

        public byte[] Bytes()
        {
            var copy = new byte[Count(1)];
            Buffer.BlockCopy(bytes, Take(copy.Length), copy, 0, copy.Length);
            return copy;
        }

        public T[] Array<T>(long minElementBytes, Func<Reader, T> element)
        {
            var elements = new T[Count(minElementBytes)];
            for (int i = 0; i < elements.Length; i++)
            {
                elements[i] = element(this);
            }
            return elements;
        }

        public Dictionary<K, V> Dictionary<K, V>(long minPairBytes, Func<Reader, K> key, Func<Reader, V> value)
        {
            int count = Count(minPairBytes);
            var pairs = new Dictionary<K, V>(count);
            for (int i = 0; i < count; i++)
            {
                pairs[key(this)] = value(this);
                Require(pairs.Count == i + 1, "a dictionary has a duplicate key");
            }
            return pairs;
        }

        private int Count(long minBytes)
        {
            int count = Fitting(Int32(), minBytes);
            if (MaxCollectionSize != 0 && count > MaxCollectionSize)
            {
                throw Broken(Code.TooLarge, "a collection is over MaxCollectionSize " + MaxCollectionSize);
            }
            return count;
        }

        /// <summary>Gives back a count of things that take at least so many bytes each, if they can all
        /// follow.</summary>
        private int Fitting(long count, long minBytes)
        {
            Require(count >= 0, "a count is negative");
            Require(count <= Remaining / minBytes, "a count is more than the remaining bytes can hold");
            return (int)count;
        }

        private int Take(int count)
        {
            Require(count <= Remaining, "the bytes end too early");
            position += count;
            return position - count;
        }

        private double Finite(double value)
        {
            Require(!double.IsNaN(value) && !double.IsInfinity(value), "a float is NaN or infinite");
            return value;
        }

        private void Require(bool holds, string brokenRule)
        {
            if (!holds)
            {
                throw Malformed(brokenRule);
            }
        }

        private StemcallException Broken(Code code, string rule)
        {
            return new StemcallException(code, argument == null ? rule : "argument " + argument + ": " + rule);
        }
    }
}
