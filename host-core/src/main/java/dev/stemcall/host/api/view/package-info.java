/** Lists and maps over a property's value, for whoever must convert its elements or refuse changes. They hold no data. */
@NullMarked
package dev.stemcall.host.api.view;

import org.jspecify.annotations.NullMarked;
