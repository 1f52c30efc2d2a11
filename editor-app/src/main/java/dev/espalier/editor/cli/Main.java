package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.ValueException;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code espalier} command, which with no subcommand opens the editor. */
@Command(
        name = "espalier",
        description = "A level editor and live inspector for ECS worlds. With no command, opens the editor.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            EditCommand.class,
            InspectCommand.class,
            SampleCommand.class,
            PsCommand.class,
            AttachCommand.class,
            DetachCommand.class,
            CallCommand.class,
            McpCommand.class,
            QueryCommand.class,
            ScreenshotCommand.class,
            PackCommand.class,
            GraftCommand.class,
            SyncCommand.class,
            SchemaCommand.class,
            InfoCommand.class,
            ValidateCommand.class,
            MigrateCommand.class,
            FmtCommand.class,
            RetileCommand.class,
            RenderCommand.class,
            DiffCommand.class,
            MergeCommand.class,
            ResolveCommand.class,
            InstallGitCommand.class,
            CheckMergeCommand.class,
            ConvertCommand.class
        })
public final class Main extends BaseCommand {
    private Main() {}

    public static void main(String[] args) {
        // Java 2D would otherwise connect to the display. It asks once, and any import may be its first use.
        System.setProperty("java.awt.headless", "true");
        System.exit(execute(
                ConsoleOutputStream.utf8(FileDescriptor.out), ConsoleOutputStream.utf8(FileDescriptor.err), args));
    }

    static int execute(PrintWriter out, PrintWriter err, String... args) {
        try {
            ResourceLimit.checkAll();
        } catch (IllegalArgumentException badSetting) {
            err.println("espalier: " + badSetting.getMessage());
            return ExitCode.USAGE;
        }
        int code;
        try {
            code = new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((e, unused) -> usageError(e, err))
                    .setExecutionExceptionHandler((e, command, parsed) -> failure(e, err))
                    .execute(args);
        } catch (VirtualMachineError | LinkageError e) {
            code = failure(e, err);
        }
        // A script must not mistake output that a full disk truncated for complete output.
        return out.checkError() && code == ExitCode.OK
                ? failure(new CommandFailedException("could not write all of the output"), err)
                : code;
    }

    @Override
    int run() {
        DisplayCheck.open(() -> DisplayCheck.Editors.openFiles(List.of()));
        return ExitCode.OK;
    }

    private static int usageError(ParameterException e, PrintWriter err) {
        CommandLine command = e.getCommandLine();
        err.println("espalier: " + TerminalEscaper.of(String.valueOf(e.getMessage())));
        String first =
                e instanceof UnmatchedArgumentException it && !it.getUnmatched().isEmpty()
                        ? it.getUnmatched().get(0)
                        : "";
        if (first.startsWith("-D") || first.startsWith("-X")) {
            err.println("Java's options go in the environment: JAVA_TOOL_OPTIONS=" + TerminalEscaper.of(first));
        } else if (command.getParent() == null && new File(first).exists()) {
            err.println("To open it in the editor: espalier edit " + TerminalEscaper.of(first));
        } else {
            UnmatchedArgumentException.printSuggestions(e, err);
        }
        err.print("Usage: " + command.getHelp().synopsis("Usage: ".length()));
        err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static int failure(Throwable e, PrintWriter err) {
        err.println("espalier: " + TerminalEscaper.of(explain(e)));
        if (System.getenv("ESPALIER_DEBUG") != null) {
            e.printStackTrace(err);
        }
        return ExitCode.SOFTWARE;
    }

    static String explain(Throwable e) {
        boolean wrapper = e instanceof CompletionException || e instanceof ExecutionException;
        if (wrapper && e.getCause() != null) {
            return explain(e.getCause());
        }
        if (e instanceof OutOfMemoryError) {
            return "out of memory; give Java more, as in JAVA_TOOL_OPTIONS=-Xmx8g";
        }
        boolean foreseen = e instanceof CommandFailedException
                || e instanceof RpcException
                || e instanceof EcsException
                || e instanceof ValueException
                || e instanceof UncheckedIOException
                || e instanceof IOException;
        return foreseen && e.getMessage() != null
                ? e.getMessage()
                : "unexpected " + e + " (set ESPALIER_DEBUG=1 to see where)";
    }

    /** Reads the version from the jar's manifest. */
    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"espalier " + version()};
        }
    }
}
