/** The implementation of {@code Host.leaderboard} and the {@code periodEnded} hook. */
@NullMarked
package dev.stemcall.host.leaderboards;

import org.jspecify.annotations.NullMarked;
