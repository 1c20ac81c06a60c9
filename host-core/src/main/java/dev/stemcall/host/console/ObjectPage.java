package dev.stemcall.host.console;

import java.util.Comparator;
import java.util.List;

/**
 * Objects in the order of their ids.
 *
 * @param total how many match, on this page and all others
 */
record ObjectPage(List<ObjectRow> rows, int total) {
    static final int SIZE = 50;

    /** The first page of several nodes' pages. It has one row more than {@link #SIZE} if another page follows. */
    static ObjectPage merge(List<ObjectPage> pages) {
        return new ObjectPage(
                pages.stream()
                        .flatMap(page -> page.rows().stream())
                        .sorted(Comparator.comparingLong(ObjectRow::id))
                        .limit(SIZE + 1)
                        .toList(),
                pages.stream().mapToInt(ObjectPage::total).sum());
    }
}
