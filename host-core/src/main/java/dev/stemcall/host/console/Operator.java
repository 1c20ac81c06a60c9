package dev.stemcall.host.console;

/** Who makes a request: the name that its login link was made for, and the address that the request comes from. */
record Operator(String name, String address) {}
