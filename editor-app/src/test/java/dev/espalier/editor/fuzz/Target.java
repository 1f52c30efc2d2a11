package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A parser, the samples that its cases start from, and how they are damaged. */
enum Target {
    SCENE(Readers::archive),
    PACK(Readers::archive),
    MARKERS(Readers::conflicted),
    RECORDING(Readers::recording),
    QUERY(Readers::query),
    TILED(Readers::imported),
    LDTK(Readers::imported),
    SCHEMA(Readers::schema),
    PROJECT(Readers::project),
    TILESET(Readers::tileset),
    ATLAS(Readers::atlas),
    SETTINGS(Readers::settings);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final BiFunction<Path, Dice, Boolean> reader;

    Target(BiFunction<Path, Dice, Boolean> reader) {
        this.reader = reader;
    }

    boolean takes(Path file, Dice dice) {
        return reader.apply(file, dice);
    }

    /** Each is valid as it is. */
    List<Sample> samples(Path scratch) throws IOException {
        return switch (this) {
            case SCENE, MARKERS ->
                List.of(
                        prefabs(),
                        Sample.of("a.scene.json", Game.save(Game.small(), ArchiveFormat.SCENE)),
                        Sample.of("a.scene.json", Game.save(Game.featureful(Game.empty()), ArchiveFormat.SCENE)),
                        Sample.of("a.scene.json", Game.save(Game.tiled(), ArchiveFormat.SCENE)),
                        Sample.of("a.scene.json", Game.save(Game.withObjects(), ArchiveFormat.SCENE)),
                        Sample.of(
                                "a.scene.json",
                                SceneTreeWriter.encode(camp(scratch), "scene", null, PrefabForm.CARRIED)));
            case PACK ->
                worlds(scratch)
                        .map(world -> Sample.of("a.pack", Game.save(world, ArchiveFormat.PACK)))
                        .toList();
            case RECORDING ->
                worlds(scratch)
                        .map(world -> Sample.of("a.rewind", Game.record(world)))
                        .toList();
            case QUERY ->
                new String(Sample.stored("text", "queries.txt").bytes(), UTF_8)
                        .lines()
                        .map(line -> Sample.of("query", line.getBytes(UTF_8)))
                        .toList();
            case TILED ->
                List.of(
                        Sample.stored("tiled", "map.tmx", "art.tsx", "door.tx", "game.tiled-project"),
                        Sample.stored("tiled", "map.tmj", "art.tsx", "door.tx", "game.tiled-project"));
            case LDTK -> List.of(Sample.stored("ldtk", "game.ldtk", "b.ldtkl"));
            case SCHEMA ->
                List.of(
                        Sample.of(
                                "game.schema.json",
                                SchemaFiles.text(Game.small().schema()).getBytes(UTF_8)),
                        Sample.stored("project", "game.schema.json"));
            case PROJECT ->
                List.of(Sample.stored("project", "espalier.json", "game.schema.json", "types/Trap.type.json"));
            case TILESET -> List.of(Sample.of("a.tileset.json", TilesetFiles.write("Cave", Game.tileset())));
            case ATLAS -> List.of(Sample.stored("text", "game.atlas"));
            case SETTINGS -> List.of(Sample.stored("text", "editor.properties"));
        };
    }

    /** More samples, for a long run. */
    List<Sample> realLevels() throws IOException {
        return this == TILED ? Sample.levels(".tmx", ".tmj") : this == LDTK ? Sample.levels(".ldtk") : List.of();
    }

    private static Sample prefabs() {
        return Sample.stored("scene", "level.scene.json", "camp.scene.json", "goblin.scene.json");
    }

    private static World camp(Path scratch) throws IOException {
        World world = Game.empty();
        Archives.unpack(world, prefabs().writeTo(scratch));
        prefabs().deleteFrom(scratch);
        return world;
    }

    private static Stream<World> worlds(Path scratch) throws IOException {
        return Stream.of(Game.small(), Game.featureful(Game.empty()), Game.tiled(), Game.withObjects(), camp(scratch));
    }

    Sample mutate(Sample sample, Dice dice) {
        return switch (this) {
            case PACK, RECORDING ->
                sample.with(
                        sample.main(),
                        dice.oneIn(20)
                                ? ByteMutations.mutate(sample.bytes(), dice)
                                : this == PACK
                                        ? BinaryMutations.pack(sample.bytes(), dice)
                                        : BinaryMutations.recording(sample.bytes(), dice));
            case MARKERS -> {
                String base = new String(sample.bytes(), UTF_8).replace(", \"", ",\n\"");
                String text = TextMutations.conflict(base, side(base, dice), side(base, dice), dice);
                yield sample.with(
                        sample.main(), (dice.oneIn(8) ? TextMutations.lines(text, dice) : text).getBytes(UTF_8));
            }
            default -> sample.mutated(dice);
        };
    }

    private static String side(String base, Dice dice) {
        return JsonMutations.mutate(base, dice).replace(", \"", ",\n\"");
    }
}
