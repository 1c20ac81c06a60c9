package dev.stemcall.contract.diff;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The changes found so far by one comparison, on the caller's thread. */
final class Changes {
    private final List<Change> found = new ArrayList<>();

    void add(boolean breaking, String text) {
        found.add(new Change(text, breaking ? Change.Impact.BREAKING : Change.Impact.COMPATIBLE));
    }

    void migration(String text) {
        found.add(new Change(text, Change.Impact.MIGRATION));
    }

    /** Compares declarations whose changes no client notices. */
    <T> void declarations(Collection<T> older, Collection<T> newer, Function<T, String> name, Function<T, String> tag) {
        compare(
                older,
                newer,
                name,
                item -> false,
                (was, is) -> setting(false, name.apply(was), tag.apply(was), tag.apply(is)));
    }

    /** Notes a setting whose value differs. */
    void setting(boolean breaking, String what, Object was, Object is) {
        if (!was.equals(is)) {
            add(breaking, what + " was " + was + " and is now " + is);
        }
    }

    /** Matches items by name. An added one breaks nothing, and those on both sides go to {@code kept}. */
    <T> void compare(
            Collection<T> older,
            Collection<T> newer,
            Function<T, String> name,
            Predicate<T> removalBreaks,
            BiConsumer<T, T> kept) {
        Map<String, T> unmatched = new LinkedHashMap<>();
        newer.forEach(item -> unmatched.put(name.apply(item), item));
        for (T was : older) {
            T is = unmatched.remove(name.apply(was));
            if (is == null) {
                add(removalBreaks.test(was), name.apply(was) + " was removed");
            } else {
                kept.accept(was, is);
            }
        }
        unmatched.keySet().forEach(added -> add(false, added + " was added"));
    }

    /** The worst first. */
    List<Change> sorted() {
        return found.stream()
                .sorted(Comparator.comparing(Change::impact).thenComparing(Change::text))
                .toList();
    }
}
