package dev.espalier.editor.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base class of all subcommands. Results go to stdout, and everything else to stderr. */
abstract class BaseCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    /** Runs the command and returns the exit code. */
    abstract int run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        return run();
    }

    final PrintWriter out() {
        return new TerminalEscaper(commandLine().getOut());
    }

    final PrintWriter err() {
        return new TerminalEscaper(commandLine().getErr());
    }

    final void warn(List<?> warnings) {
        warnings.forEach(warning -> err().println("warning: " + warning));
    }

    /** Ends the command with exit code 2 when thrown. */
    final ParameterException usageError(String message) {
        return new ParameterException(commandLine(), message);
    }

    final Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw usageError("\"" + text + "\" cannot be a file's name: " + e.getReason());
        }
    }

    static String entities(int count) {
        return count + (count == 1 ? " entity" : " entities");
    }

    private CommandLine commandLine() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
