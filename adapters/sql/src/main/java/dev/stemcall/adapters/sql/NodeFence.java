package dev.stemcall.adapters.sql;

/** A node of a cluster, whose writes may commit only while its lease lasts. */
record NodeFence(String cluster, long node) {}
