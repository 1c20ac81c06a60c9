/**
 * The code behind the generated types: it wraps the host's API in Groovy, and converts values both ways. Members that
 * start with {@code $} are for generated code, where no declared name can hide them. All of it belongs to the script
 * thread, except records, which are values.
 */
@NullMarked
package dev.stemcall.groovy.api;

import org.jspecify.annotations.NullMarked;
