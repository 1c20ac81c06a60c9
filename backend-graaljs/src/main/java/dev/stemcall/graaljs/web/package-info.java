/** The Java half of the web's globals: cryptography, Base64 and domain names. */
@NullMarked
package dev.stemcall.graaljs.web;

import org.jspecify.annotations.NullMarked;
