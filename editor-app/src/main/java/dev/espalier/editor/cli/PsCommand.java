package dev.espalier.editor.cli;

import dev.espalier.editor.panels.tables.export.ExportColumns;
import dev.espalier.inspector.internal.agent.attach.RunningJvm;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "ps", description = "Lists the running worlds that can be inspected.")
final class PsCommand extends BaseCommand {
    @Option(names = "--json", description = "Print [{pid, world, engine, url}].")
    boolean json;

    @Option(
            names = "--all",
            description = "Add this user's other JVMs, each with its main class or jar, for 'espalier attach'.")
    boolean all;

    @Override
    int run() {
        List<RunningWorld> worlds = RunningWorlds.list();
        List<Value.Struct> rows = new ArrayList<>();
        worlds.forEach(it -> rows.add(row(it.pid(), it.world(), it.engine(), it.url())));
        if (all) {
            rows.addAll(otherJvms(worlds.stream().map(RunningWorld::pid).collect(Collectors.toSet())));
        }
        if (json) {
            out().println(Value.items(rows));
        } else if (rows.isEmpty()) {
            out().println("No worlds are running. To try one: espalier sample swarm");
        } else {
            List<String> keys =
                    all ? List.of("pid", "world", "engine", "main", "url") : List.of("pid", "world", "engine", "url");
            TextTable table = new TextTable(
                    keys.stream().map(key -> key.toUpperCase(Locale.ROOT)).toList());
            rows.forEach(row -> table.add(
                    keys.stream().map(row::get).map(ExportColumns::text).toList()));
            table.print(out());
        }
        return ExitCode.OK;
    }

    private static List<Value.Struct> otherJvms(Set<Long> listed) {
        return RunningJvm.others().stream()
                .filter(jvm -> !listed.contains(jvm.pid()))
                .map(jvm -> row(jvm.pid(), null, null, null).with("main", Value.of(jvm.main())))
                .toList();
    }

    private static Value.Struct row(long pid, @Nullable String world, @Nullable String engine, @Nullable String url) {
        return Value.struct()
                .put("pid", pid)
                .put("world", world)
                .put("engine", engine)
                .put("url", url)
                .build();
    }
}
