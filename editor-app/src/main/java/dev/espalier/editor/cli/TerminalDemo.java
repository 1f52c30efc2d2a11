package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.panels.tables.export.ExportColumns;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Demonstrates the editor's basic workflow in the terminal, on a running dungeon. All figures come from the game. */
final class TerminalDemo {
    private static final String LEVEL = "/Level";
    private static final String HERO = "/Level/Room 1/Hero";
    private static final String ROOM = "treasure-room.scene.json";
    private static final int LOW_HEALTH = 10;
    private static final int MAX_TICKS_TO_REACT = 60;
    private static final int LISTED = 100;

    private final WorldClient game;
    private final long pid;
    private final PrintWriter out;
    private int steps;

    TerminalDemo(WorldClient game, long pid, PrintWriter out) {
        this.game = game;
        this.pid = pid;
        this.out = out;
    }

    void run() throws IOException {
        attach();
        list();
        editAndUndo();
        Path folder = Files.createTempDirectory("espalier-demo");
        Path file = folder.resolve("dungeon.pack");
        try {
            pack(file);
            graft();
            reopen(file);
        } finally {
            Files.deleteIfExists(file);
            Files.deleteIfExists(folder);
        }
        out.println();
        out.println(
                "To do this yourself, leave 'espalier sample dungeon --headless' running, and see 'espalier --help'.");
    }

    private void attach() {
        WorldStatus info = call(new WorldInfo());
        step("Attach to " + info.name() + ", pid " + pid);
        say(BaseCommand.entities(info.entities()) + " at tick " + info.tick());
    }

    private void list() {
        step("List " + LEVEL + " and the pools");
        for (ChildRow child : call(new WorldChildren(LEVEL, 0, LISTED)).rows()) {
            say(Objects.requireNonNullElse(child.name(), child.entity()) + ": "
                    + BaseCommand.entities(child.children()));
        }
        say(CommandSupport.pools(game).stream()
                .map(pool -> pool.name() + " " + pool.size())
                .collect(Collectors.joining(", ")));
    }

    // Paused, so that nothing but the edit can be the cause of what is shown.
    private void editAndUndo() {
        call(new WorldPause());
        step("Edit " + HERO + ": set Health.hp to " + LOW_HEALTH);
        say("before: " + describe(hero()));
        List<Edit> undo = applyAndWatch(List.of(Edit.set(HERO, "Health", FieldPath.parse("hp"), Value.of(LOW_HEALTH))));
        step("Undo");
        applyAndWatch(undo);
        call(new WorldResume());
    }

    /** Applies a patch, steps the game until the hero's mood changes, and returns the inverse patch. */
    private List<Edit> applyAndWatch(List<Edit> edits) {
        List<Edit> undo = call(new WorldPatch(edits)).undo();
        Value.Struct edited = hero();
        say("now:    " + describe(edited));
        for (int ticks = 1; ticks <= MAX_TICKS_TO_REACT; ticks++) {
            call(new WorldStep(1));
            Value.Struct later = hero();
            if (!later.get("Mood").equals(edited.get("Mood"))) {
                say("the game reacts: " + describe(later));
                return undo;
            }
        }
        say("the hero's mood stayed as it was");
        return undo;
    }

    private Value.Struct hero() {
        return call(new WorldGet(HERO)).components();
    }

    private static String describe(Value.Struct hero) {
        return "hp " + hero.get("Health").asStruct().get("hp") + ", mood " + ExportColumns.text(hero.get("Mood"));
    }

    private void pack(Path file) {
        step("Pack the world to " + file);
        PackResult packed = CommandSupport.encode(game, file);
        ArchiveFiles.write(file, packed.bytes());
        packed.warnings().forEach(this::say);
        say(BaseCommand.entities(packed.entities()) + " in " + packed.bytes().length + " bytes");
    }

    private void graft() throws IOException {
        step("Graft " + ROOM + " under " + LEVEL);
        byte[] room = SampleProcess.resource("dev/espalier/samples/dungeon/" + ROOM);
        GraftResult grafted = call(new WorldGraft(room, LEVEL, null, false, false));
        grafted.warnings().forEach(this::say);
        say(BaseCommand.entities(grafted.entities()) + " added; the game has "
                + call(new WorldInfo()).entities());
    }

    private void reopen(Path file) {
        step("Reopen the pack, without the game's classes");
        try (WorldClient saved = FileClient.of(CommandSupport.open(file).world())) {
            say(BaseCommand.entities(saved.call(new WorldInfo()).join().entities()) + "; the hero has "
                    + describe(saved.call(new WorldGet(HERO)).join().components()));
        }
    }

    private <T> T call(RpcCall<T> request) {
        return game.call(request).join();
    }

    private void step(String title) {
        out.println();
        out.println(++steps + ". " + title);
    }

    private void say(String line) {
        out.println("   " + line);
    }
}
