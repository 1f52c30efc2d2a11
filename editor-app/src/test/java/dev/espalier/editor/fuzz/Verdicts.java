package dev.espalier.editor.fuzz;

import dev.espalier.ecs.World;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;

/** What counts as a clear refusal, and as a valid world. Anything else is thrown. */
final class Verdicts {
    /** What the JDK says of a bug, which must not be passed on as if it were about the file. */
    private static final Pattern LEAK = Pattern.compile(
            "\\w(Exception|Error)\\b|Cannot invoke|out of bounds|cannot be cast|For input string|: null$");

    private static final String HALF_A_CHARACTER = "only a pack can store";

    private static final Registry STANDARD = ArchiveFiles.newWorld().registry();

    interface Reading {
        void run() throws IOException;
    }

    private Verdicts() {}

    /** Whether the input was taken. A refusal must name a place. */
    static boolean taken(Pattern place, Reading reading) {
        try {
            reading.run();
            return true;
        } catch (EcsException | ValueException | IOException refusal) {
            requireNoBugIn(refusal);
            String message = String.valueOf(refusal.getMessage());
            if (LEAK.matcher(message).find() || !place.matcher(message).find()) {
                throw new AssertionError("a refusal lacks its cause or its place", refusal);
            }
            return false;
        }
    }

    static void requireNoBugIn(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Error
                    || cause instanceof NullPointerException
                    || cause instanceof IndexOutOfBoundsException
                    || cause instanceof ClassCastException
                    || cause instanceof ArithmeticException) {
                throw new AssertionError("a refusal hides a fault", cause);
            }
        }
    }

    static void requireClear(String message) {
        require(!LEAK.matcher(message).find(), "a message is not in plain words: " + message);
    }

    /** A valid world is consistent, and comes back from a pack and from a scene. */
    static void requireValid(World world) {
        List<String> faults = Diagnostics.of(world).validate();
        require(faults.isEmpty(), "the world is inconsistent: " + faults);
        requireSavable(world, true);
    }

    static void requireSavable(World world, boolean sameSize) {
        try {

            for (String format : List.of("pack", "scene")) {
                byte[] saved = save(world, format);
                if (saved.length > 0) {
                    ArchiveFiles.Opened again = open(saved, null, "saved");
                    // An instance of a prefab that is not whole stays a link, which cannot be followed from here.
                    boolean linked = again.problems().stream()
                            .anyMatch(problem -> problem.message().contains("the prefab "));
                    require(
                            !sameSize || linked || again.world().size() == world.size(),
                            "a " + format + " changed the number of entities");
                }
            }
        } catch (EcsException | ValueException e) {
            throw new AssertionError("a world that was loaded does not save and load again", e);
        }
    }

    /** As the editor opens a file. Most cases do without its new registry, which takes longer than all the rest. */
    static ArchiveFiles.Opened open(byte[] bytes, URI source, String name) {
        World world = World.builder().registry(STANDARD).build();
        ProblemCollector problems = new ProblemCollector(name);
        LinkedArchiveSource file = LinkedArchiveSource.of(bytes, source, name);
        ParsedArchive parsed =
                file.parse(LoadLimits.current(), new PrefabFinder(file.linked(), world.schema(), true), problems);
        problems.refuseErrors();
        try {
            ArchiveLoader.load(
                    WorldInternals.inside(world),
                    parsed,
                    LoadPlan.unpack(LoadPlan.Strictness.LENIENT, source),
                    problems);
        } catch (EcsException misfit) {
            requireNoBugIn(misfit);
            return ArchiveFiles.open(bytes, source, name);
        }
        return new ArchiveFiles.Opened(world, parsed.format(), parsed.version(), problems.list());
    }

    private static byte[] save(World world, String format) {
        try {
            return SceneTreeWriter.encode(world, format, null, PrefabForm.CARRIED);
        } catch (EcsException e) {
            if (format.equals("scene") && e.getMessage().contains(HALF_A_CHARACTER)) {
                return new byte[0];
            }
            throw e;
        }
    }

    static void require(boolean holds, String fault) {
        if (!holds) {
            throw new AssertionError(fault);
        }
    }
}
