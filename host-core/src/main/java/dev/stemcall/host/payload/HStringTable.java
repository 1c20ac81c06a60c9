package dev.stemcall.host.payload;

import dev.stemcall.wire.BadValue;
import dev.stemcall.wire.HStrings;
import dev.stemcall.wire.Text;
import io.netty.util.collection.LongObjectHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The texts that a node knows as hstrings, in the order learned. It only grows, up to a cap. Belongs to the node's thread. */
public final class HStringTable implements HStrings {
    private static final int MAX_TEXT_CHARS = 1024;

    private record Known(String text, long hash, int index) {}

    private final int capacity;
    private final LongObjectHashMap<Known> byHash = new LongObjectHashMap<>();
    private final Map<String, Known> byText = new HashMap<>();
    private final List<Known> inOrder = new ArrayList<>();

    HStringTable(int capacity) {
        this.capacity = capacity;
    }

    /** Returns the text's index. Throws {@code BadValue} if it can't be learned. */
    public int intern(String text) {
        Known known = byText.get(text);
        if (known != null) {
            return known.index();
        } else if (inOrder.size() >= capacity) {
            throw new BadValue("the host already has " + capacity
                    + " hstrings (limits.max_hstrings); use string for texts that vary");
        } else if (text.length() > MAX_TEXT_CHARS) {
            throw new BadValue("an hstring of " + text.length() + " characters is over the limit of " + MAX_TEXT_CHARS
                    + "; use string");
        }
        return learn(text);
    }

    /** Learns a text that a tag lists or that another node has admitted, whatever the cap. */
    public int learn(String text) {
        Known known = new Known(text, Text.hash(text), inOrder.size());
        Known twin = byHash.get(known.hash());
        if (twin != null && !twin.text().equals(text)) {
            throw new BadValue("the hstring has the same hash as \"" + twin.text() + "\"; change one of them");
        } else if (twin != null) {
            return twin.index();
        }
        byHash.put(known.hash(), known);
        byText.put(text, known);
        inOrder.add(known);
        return known.index();
    }

    public int size() {
        return inOrder.size();
    }

    public String textAt(int index) {
        return inOrder.get(index).text();
    }

    long hashAt(int index) {
        return inOrder.get(index).hash();
    }

    @Override
    public @Nullable String text(long hash) {
        Known known = byHash.get(hash);
        return known == null ? null : known.text();
    }

    @Override
    public long sending(String text) {
        return hashAt(intern(text));
    }
}
