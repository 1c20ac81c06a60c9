/** The host's side of real-time play: the pace of inputs, their confirmation, and lag compensation. */
package dev.stemcall.host.realtime;
