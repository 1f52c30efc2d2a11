package dev.espalier.editor.cli;

import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command on a running world, whose first argument is TARGET unless {@code --url} replaces it. */
abstract class TargetCommand extends BaseCommand {
    static final String TARGET_HELP = "TARGET is a process id from 'espalier ps'. Leave it out with --url.";

    @Option(names = "--world", paramLabel = "NAME", description = "The world, where the process has several.")
    @Nullable
    String world;

    @Option(names = "--url", paramLabel = "URL", description = "A world's url, in place of TARGET.")
    @Nullable
    String url;

    /** Every positional argument. */
    abstract List<String> arguments();

    /** The arguments after TARGET, which must be those that are named here; an optional one is in brackets. */
    final List<String> operands(String... labels) {
        if (url != null && world != null) {
            throw usageError("a url names one world already; leave out --world");
        }
        List<String> given = arguments();
        if (url == null && given.isEmpty()) {
            throw usageError("missing TARGET");
        }
        List<String> rest = given.subList(url == null ? 1 : 0, given.size());
        if (rest.size() > labels.length) {
            throw usageError("too many arguments: \"" + rest.get(labels.length) + "\""
                    + (url == null ? "" : " (--url takes the place of TARGET)"));
        }
        if (rest.size() < labels.length && !labels[rest.size()].startsWith("[")) {
            throw usageError("missing " + labels[rest.size()]);
        }
        return rest;
    }

    final boolean namesAWorld() {
        return url != null || arguments().get(0).matches("\\d{1,18}");
    }

    final WorldClient connect() {
        return RemoteClient.connect(targetUrl());
    }

    final String targetUrl() {
        if (url != null) {
            return url;
        }
        if (!namesAWorld()) {
            throw usageError("TARGET is a process id from 'espalier ps', not \""
                    + arguments().get(0) + "\"");
        }
        return urlOf(Long.parseLong(arguments().get(0)), world);
    }

    static String urlOf(long pid, @Nullable String name) {
        List<RunningWorld> all =
                RunningWorlds.list().stream().filter(it -> it.pid() == pid).toList();
        if (all.isEmpty()) {
            throw new CommandFailedException(
                    ProcessHandle.of(pid).isPresent()
                            ? "process " + pid + " has no inspectable world; run 'espalier attach " + pid
                                    + "', or have the game call Inspector.attach(world)"
                            : "no process has the id " + pid + "; 'espalier ps' lists the running worlds");
        }
        List<RunningWorld> meant = name == null
                ? RunningWorld.preferEcs(all)
                : all.stream().filter(it -> it.world().equals(name)).toList();
        if (meant.size() == 1) {
            return meant.get(0).url();
        }
        String names = all.stream().map(RunningWorld::world).collect(Collectors.joining(", "));
        if (meant.isEmpty()) {
            throw new CommandFailedException(
                    "process " + pid + " has no world named \"" + name + "\"; it has " + names);
        }
        throw new CommandFailedException("process " + pid + " has several worlds (" + names + "); choose one with "
                + (name == null ? "--world NAME" : "--url"));
    }
}
