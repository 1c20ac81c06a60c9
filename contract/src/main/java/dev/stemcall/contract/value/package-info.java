/** Initial values and field defaults, between JSON and canonical values. */
@NullMarked
package dev.stemcall.contract.value;

import org.jspecify.annotations.NullMarked;
