package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The base class of commands that rewrite files in place, and lose data only if the user allows it. */
abstract class RewriteCommand extends BaseCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "A file to rewrite in place.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--force", description = "Rewrite a file even if something is lost, such as a dangling reference.")
    boolean force;

    /** Processes every file, even if an earlier one fails. */
    final int forEachFile(Predicate<Path> succeeds) {
        boolean all = true;
        for (Path file : files) {
            try {
                all &= succeeds.test(file);
            } catch (UncheckedIOException | EcsException | CommandFailedException e) {
                err().println(Main.explain(e));
                all = false;
            }
        }
        return all ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Encodes the opened file in its original format. Anything that is lost is added to {@code losses}. */
    static byte[] encode(ArchiveFiles.Opened opened, Path file, List<String> losses) {

        opened.problems().stream().filter(ArchiveProblem::isLoss).forEach(problem -> losses.add(problem.toString()));
        try (WorldClient client = FileClient.of(opened.world())) {
            PackResult packed = client.call(new WorldPack(
                            opened.format(),
                            null,
                            false,
                            CommandSupport.uri(file).toString()))
                    .join();
            return packed.bytes();
        }
    }

    final void requireForce(Path file, List<String> losses) {
        if (!losses.isEmpty() && !force) {
            throw new CommandFailedException(file + " is left as it is, since it would lose: "
                    + String.join("; ", losses) + ". Add --force to rewrite it anyway");
        }
    }
}
