package dev.espalier.editor.scene.migrate;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFileIo;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.ValueNameUpdater;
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
    public static DriftReport of(LinkedArchiveSource file, Schema game) {
        ProblemCollector problems = new ProblemCollector(file.name());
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
            byte[] bytes = ArchiveFileIo.read(file, LoadLimits.current());
            if (!PackFormat.matches(bytes) && SceneFormat.mayLink(bytes)) {
                parse(
                        LinkedArchiveSource.of(bytes, ArchiveFileIo.uri(file), file.toString()),
                        Schema.of(List.of()),
                        new ProblemCollector(file.toString()),
                        linked);
            }
            return linked.stream().map(file::resolveSibling).collect(Collectors.toSet());
        } catch (EcsException | UncheckedIOException reportedLater) {
            return Set.of();
        }
    }

    private static Archive parse(
            LinkedArchiveSource source, Schema game, ProblemCollector problems, Set<String> linked) {
        PrefabFinder finder = new PrefabFinder(source.linked(), game, true);
        Archive archive = source.parse(LoadLimits.current(), finder, problems).archive();
        linked.addAll(finder.paths());
        return archive;
    }

    private void add(ComponentTable table, Schema saved, Schema game) {
        TypeDef type = TypeEvolution.successorOf(table.type(), game);
        if (type == null) {
            return;
        }
        List<TypeEvolution> all = TypeEvolution.all(table.type(), type, saved, game);
        List<TypeEvolution> blocked =
                all.stream().filter(TypeEvolution::needsTheGame).toList();
        if (!blocked.isEmpty()) {
            blocked.forEach(each -> waiting.add(table.type().shortName() + ", since " + each.versions()
                    + (each.isSavedByNewerVersion()
                            ? ": the schema is older than the file"
                            : ": the game migrates it as it loads")));
            return;
        }
        all.forEach(each -> changes.addAll(each.differences()));
        boolean untyped = table.type().form() == TypeDef.Form.UNTYPED;
        ValueNameUpdater fitter = new ValueNameUpdater(game, new ValueNameUpdater.Listener() {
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
                losses.add(UnknownNameMapper.loss(type, path, what));
            }
        });
        for (int cell = 0; cell < table.size(); cell++) {
            var unused = fitter.fit(type, table.value(cell));
        }
    }
}
