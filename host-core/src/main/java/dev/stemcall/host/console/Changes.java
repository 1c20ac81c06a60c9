package dev.stemcall.host.console;

import dev.stemcall.host.persistence.CommitQueue;
import dev.stemcall.host.persistence.SaveTracker;
import dev.stemcall.host.storage.Leaderboards;
import dev.stemcall.host.storage.Write;
import dev.stemcall.host.transaction.Journal;
import dev.stemcall.host.world.PlayerState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes an operator's changes as a script's steps are made. Belongs to the node's thread. */
public final class Changes {
    private final Journal journal;
    private final SaveTracker saves;
    private final CommitQueue commits;

    public Changes(Journal journal, SaveTracker saves, CommitQueue commits) {
        this.journal = journal;
        this.saves = saves;
        this.commits = commits;
    }

    /** Runs a step, which is undone if it throws. {@code done} runs once it is on disk, with all lazy values. */
    void make(Runnable step, Runnable done) {
        journal.begin();
        try {
            step.run();
        } catch (RuntimeException refused) {
            journal.rollback();
            throw refused;
        }
        journal.commit();
        flush(done);
    }

    void flush(Runnable done) {
        saves.flush();
        commits.whenCommitted(done);
    }

    /** Inside a step. */
    void removeScore(Leaderboards.Board board, String account) {
        commits.add(new Write.RemoveScore(board, account), 0);
    }

    /** Includes what this node's steps have submitted, if it is called from {@link #flush}. */
    CompletableFuture<List<Leaderboards.Score>> scoresOf(String account) {
        return commits.database().leaderboards().scoresOf(account);
    }

    /** Deletes an account's rows and these scores in one commit. The node must hold the account. */
    void erase(String account, @Nullable PlayerState loaded, List<Leaderboards.Score> scores, Runnable done) {
        make(
                () -> {
                    scores.forEach(score -> removeScore(score.board(), account));
                    journal.onCommit(() -> {
                        if (loaded != null) {
                            saves.unloaded(loaded);
                        }
                        saves.erase(account);
                    });
                },
                done);
    }
}
