package dev.espalier.ecs.internal.migrate;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.Disk;
import dev.espalier.ecs.internal.archive.Source;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.reflect.internal.drift.Fitter;
import dev.espalier.reflect.internal.drift.Succession;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Describes the changes that merely loading a file against a game's schema makes to it.
 *
 * @param waiting the types that stay as they are, since only the game can migrate them
 */
public record DriftReport(Set<String> changes, Set<String> losses, Set<String> waiting) {
    /** Throws {@code EcsException} if the file is broken. */
    public static DriftReport of(Source file, Schema game) {
        Problems problems = new Problems(file.name());
        Archive archive = parse(file, game, problems, new HashSet<>());
        problems.refuseErrors();
        DriftReport report = new DriftReport(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        Stream.concat(archive.pools().stream(), archive.globals().stream())
                .forEach(table -> report.add(table, archive.types(), game));
        return report;
    }

    /** The prefab files that a file leads to; none if it cannot be read. */
    public static Set<Path> linkedFiles(Path file) {
        Set<String> linked = new HashSet<>();
        try {
            byte[] bytes = Disk.read(file, Limits.current());
            if (!PackFormat.matches(bytes) && SceneFormat.mayLink(bytes)) {
                parse(
                        Source.of(bytes, Disk.uri(file), file.toString()),
                        Schema.of(List.of()),
                        new Problems(file.toString()),
                        linked);
            }
            return linked.stream().map(file::resolveSibling).collect(Collectors.toSet());
        } catch (EcsException | UncheckedIOException reportedLater) {
            return Set.of();
        }
    }

    private static Archive parse(Source source, Schema game, Problems problems, Set<String> linked) {
        PrefabFinder finder = new PrefabFinder(source.linked(), game, true);
        Archive archive = source.parse(Limits.current(), finder, problems).archive();
        linked.addAll(finder.paths());
        return archive;
    }

    private void add(Table table, Schema saved, Schema game) {
        TypeDef type = Succession.successorOf(table.type(), game);
        if (type == null) {
            return;
        }
        List<Succession> all = Succession.all(table.type(), type, saved, game);
        List<Succession> blocked = all.stream().filter(Succession::needsTheGame).toList();
        if (!blocked.isEmpty()) {
            blocked.forEach(each -> waiting.add(table.type().shortName() + ", since " + each.versions()
                    + (each.isFromTheFuture()
                            ? ": the schema is older than the file"
                            : ": the game migrates it as it loads")));
            return;
        }
        all.forEach(each -> changes.addAll(each.differences()));
        boolean untyped = table.type().form() == TypeDef.Form.UNTYPED;
        Fitter fitter = new Fitter(game, new Fitter.Listener() {
            @Override
            public void renamed(FieldPath path, String member, String name) {
                changes.add(member + " is now " + name);
            }

            @Override
            public void absent(String member) {
                if (untyped) {
                    changes.add(member + " is written out with its default");
                }
            }

            @Override
            public void loses(FieldPath path, String what) {
                losses.add(Mapping.loss(type, path, what));
            }
        });
        for (int cell = 0; cell < table.size(); cell++) {
            var unused = fitter.fit(type, table.value(cell));
        }
    }
}
