package dev.espalier.editor.cli;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.editor.scene.migrate.DriftReport;
import dev.espalier.editor.scene.migrate.UnknownNameMapper;
import dev.espalier.reflect.internal.io.AtomicFile;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "migrate", description = "Brings scenes and packs up to date with a game's types.")
final class MigrateCommand extends RewriteCommand {
    @Option(names = "--schema", required = true, paramLabel = "FILE", description = "The game's exported schema.")
    String schemaFile = "";

    @Option(
            names = {"--dry-run", "-n"},
            description = "List what would change and what would be lost, and write nothing.")
    boolean dryRun;

    @Option(
            names = "--map",
            paramLabel = "OLD=NEW",
            description = "A renamed type, field or constant: Stats=Health, Health.life=hp, Mood.CROSS=ANGRY.")
    Map<String, String> renames = new LinkedHashMap<>();

    @Option(
            names = "--drop",
            paramLabel = "NAME",
            description = "A type, field or constant to remove: Stats, Health.life.")
    List<String> drops = new ArrayList<>();

    @Option(names = "--drop-unknown", description = "Remove whatever else the schema lacks. Otherwise it is kept.")
    boolean dropUnknown;

    private final Set<String> used = new HashSet<>();

    /** The new content of each file, by its real path. Nothing is written until all of it is known. */
    private final Map<Path, byte[]> rewritten = new LinkedHashMap<>();

    @Override
    int run() throws IOException {
        Schema schema = CommandSupport.schema(path(schemaFile));
        files = prefabsFirst();
        List<Path> misfits = new ArrayList<>();
        boolean refused = forEachFile(file -> migrate(file, schema) || misfits.add(file)) != ExitCode.OK;
        Map<Path, String> missed = missedUsers(schema);
        missed.forEach((scene, prefab) -> err().println(
                        scene + " overrides what is mapped or dropped in " + prefab + "; migrate it in the same call"));
        if (!dryRun && (refused || (!missed.isEmpty() && !force))) {
            throw new CommandFailedException("no file was changed");
        }
        if (!dryRun) {
            AtomicFile.writeAll(rewritten);
            files.stream()
                    .filter(file -> rewritten.containsKey(real(file)))
                    .forEach(file -> out().println(file + ": Rewritten."));
        }
        int code = refused || !misfits.isEmpty() ? ExitCode.SOFTWARE : ExitCode.OK;
        List<String> named = new ArrayList<>(renames.keySet());
        named.addAll(drops);
        warn(named.stream()
                .filter(name -> !used.contains(name))
                .map(name -> "no file has an unknown " + name)
                .toList());
        return code;
    }

    /** Sorts prefabs before their users, since a scene reads more files than any prefab in it does. */
    private List<Path> prefabsFirst() {
        Map<Path, Integer> linked = new HashMap<>();
        files.forEach(file -> linked.put(
                file, files.size() == 1 ? 0 : DriftReport.linkedFiles(file).size()));
        return files.stream().sorted(Comparator.comparing(linked::get)).toList();
    }

    /** The scenes that were not named and whose overrides would be left behind, each with a prefab that changes. */
    private Map<Path, String> missedUsers(Schema schema) throws IOException {
        Map<Path, String> missed = new TreeMap<>();
        if (rewritten.isEmpty() || (renames.isEmpty() && drops.isEmpty() && !dropUnknown)) {
            return missed;
        }
        Set<Path> named = files.stream().map(MigrateCommand::real).collect(Collectors.toSet());
        for (Path scene : PrefabUsageSearch.around(files)) {
            Optional<Path> prefab = named.contains(real(scene))
                    ? Optional.empty()
                    : DriftReport.linkedFiles(scene).stream()
                            .map(MigrateCommand::real)
                            .filter(rewritten::containsKey)
                            .sorted()
                            .findFirst();
            try {
                if (prefab.isPresent()
                        && UnknownNameMapper.plan(
                                        WorldInternals.inside(ArchiveFiles.open(
                                                        source(scene, ArchiveFiles.read(scene)), schema.types())
                                                .world()),
                                        schema,
                                        this::choice)
                                .changesInstances()) {
                    missed.put(scene, String.valueOf(prefab.get().getFileName()));
                }
            } catch (EcsException e) {
                warn(List.of("its overrides were not checked: " + e.getMessage()));
            }
        }
        return missed;
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException missing) {
            return file;
        }
    }

    /** Reads a file with its prefabs as they will be after this command has written them. */
    private LinkedArchiveSource source(Path file, byte[] content) {
        LinkedArchiveSource stored = LinkedArchiveSource.of(content, CommandSupport.uri(file), file.toString());
        return stored.withLinked((link, limits) -> {
            byte[] old = stored.linked().read(link, limits);
            return old == null
                    ? null
                    : rewritten.getOrDefault(
                            real(file.toAbsolutePath().resolveSibling(link).normalize()), old);
        });
    }

    private UnknownNameChoice choice(UnknownName unknown) {
        for (Map.Entry<String, String> rename : renames.entrySet()) {
            if (unknown.matches(rename.getKey())) {
                used.add(rename.getKey());
                String to = rename.getValue();
                String owner = unknown.owner() + ".";
                return new UnknownNameChoice.MapTo(to.startsWith(owner) ? to.substring(owner.length()) : to);
            }
        }
        List<String> dropping = drops.stream().filter(unknown::matches).toList();
        used.addAll(dropping);
        return dropUnknown || !dropping.isEmpty() ? UnknownNameChoice.DROP : UnknownNameChoice.KEEP;
    }

    private boolean migrate(Path file, Schema schema) {
        byte[] before = ArchiveFiles.read(file);
        DriftReport drift = DriftReport.of(source(file, before), schema);
        ArchiveFiles.Opened opened = ArchiveFiles.open(source(file, before), schema.types());
        UnknownNameMapper.Plan plan =
                UnknownNameMapper.plan(WorldInternals.inside(opened.world()), schema, this::choice);
        if (!plan.faults().isEmpty()) {
            throw new CommandFailedException(file + ": " + String.join("; ", plan.faults()));
        }
        String first = "migrate its prefab " + String.join(" and ", plan.prefabs()) + " first, or in the same call";
        if (!plan.prefabs().isEmpty() && !dryRun) {
            throw new CommandFailedException(file + " inherits what is to be mapped or dropped; " + first);
        }
        PatchApplier.apply(WorldInternals.inside(opened.world()), plan.edits());
        List<String> losses = new ArrayList<>(drift.losses());
        plan.losses().stream().filter(loss -> !losses.contains(loss)).forEach(losses::add);
        byte[] after = encode(opened, file, losses);
        boolean same = Arrays.equals(before, after);

        out().println(file + ":");
        drift.changes().forEach(change -> line("change", change));
        plan.found().forEach(this::describe);
        drift.waiting().forEach(type -> line("keep", type));
        if (!plan.prefabs().isEmpty()) {
            line("note", first);
        }
        losses.forEach(loss -> line("lose", loss));
        List<ArchiveProblem> misfits = ArchiveFiles.open(source(file, after), List.of()).problems().stream()
                .filter(problem -> problem.severity() == ArchiveProblem.Severity.ERROR)
                .toList();
        // The lines are those of the new file, which a dry run does not write.
        misfits.forEach(
                misfit -> line("misfit", (misfit.entity() == null ? "" : misfit.entity() + ": ") + misfit.message()));
        if (!same) {
            requireForce(file, dryRun ? List.of() : losses);
            rewritten.put(real(file), after);
        }
        if (same || dryRun) {
            out().println(same ? "  Up to date." : "  Would be rewritten.");
        }
        if (!misfits.isEmpty()) {
            err().println(file
                    + " has values that do not fit the schema, so a game would refuse it; map, drop or edit them");
        }
        return misfits.isEmpty();
    }

    private void describe(UnknownNameMapper.Found found) {
        UnknownName unknown = found.unknown();
        String what = "the " + unknown.sort().name().toLowerCase(Locale.ROOT) + " " + unknown.key() + " ("
                + found.uses() + (found.uses() == 1 ? " use)" : " uses)");
        if (found.choice() instanceof UnknownNameChoice.MapTo to) {
            line("change", what + " is mapped to " + to.name());
        } else if (found.choice() instanceof UnknownNameChoice.Drop) {
            line("lose", what + " is dropped");
        } else {
            String to = found.likely() == null ? "NEW" : found.likely();
            line(
                    "keep",
                    what + " is not in the schema; --map " + unknown.key() + "=" + to + " or --drop " + unknown.key());
        }
    }

    private void line(String verb, String text) {
        out().println(String.format(Locale.ROOT, "  %-7s %s", verb, text));
    }
}
