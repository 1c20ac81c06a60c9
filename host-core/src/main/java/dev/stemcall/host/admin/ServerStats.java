package dev.stemcall.host.admin;

import dev.stemcall.host.execution.OldVersions;
import dev.stemcall.host.node.NodeStats;
import java.util.List;

/** A host's figures at one moment. Each list has an element for each node. */
public record ServerStats(
        List<NodeStats> nodes,
        int connections,
        long reloads,
        long failedReloads,
        List<OldVersions.Report> oldVersions) {}
