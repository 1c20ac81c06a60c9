package dev.stemcall.host.backend;

import dev.stemcall.contract.model.SourceFile;
import java.util.List;

/**
 * The files of a scripts folder that belong to one backend.
 *
 * @param files in path order
 * @param tests the files of {@code tests/} when tests are to run: they load after the others, and each gives a namespace
 *     of {@link Section#TESTS}
 * @param inspect whether a debugger may attach
 */
public record Sources(ProjectFolders project, List<SourceFile> files, List<SourceFile> tests, boolean inspect) {}
