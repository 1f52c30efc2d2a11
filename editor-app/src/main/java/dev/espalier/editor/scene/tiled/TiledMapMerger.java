package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.tiled.document.GidGrid;
import dev.espalier.editor.scene.tiled.document.MemberTypes;
import dev.espalier.editor.scene.tiled.document.TiledDocument;
import dev.espalier.editor.scene.tiled.document.TiledDocumentMerger;
import dev.espalier.reflect.value.Value;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Merges three versions of a {@code .tmx} or {@code .tmj} file. The files that they name need not exist. */
public final class TiledMapMerger {
    /**
     * The merged map, once with our side of each conflict and once with theirs.
     *
     * @param notes what the merge did by itself
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record Result(byte[] withOurs, byte[] withTheirs, List<String> conflicts, List<String> notes) {}

    private TiledMapMerger() {}

    /** Merges two versions of a map. {@code base} is empty if there is no common ancestor. */
    public static Result merge(Path file, byte[] base, byte[] ours, byte[] theirs) {
        boolean xml = ImportTextReader.isXml(ours);
        byte[] old = base.length == 0 ? TiledDocument.blank(xml).bytes() : base;
        if (ImportTextReader.isXml(old) != xml || ImportTextReader.isXml(theirs) != xml) {
            throw ImportTextReader.refusal(file + ": its versions are not all XML or all JSON");
        }
        List<Supplier<TiledDocumentMerger.Version>> sides =
                Stream.of(old, ours, theirs).map(bytes -> read(file, bytes)).toList();
        MemberTypes types = memberTypes(file);
        TiledDocumentMerger.Version mine = sides.get(1).get();
        TiledDocumentMerger.Outcome outcome = TiledDocumentMerger.merge(
                sides.get(0).get(), mine, sides.get(2).get(), false, source -> tileCount(file, source), types);
        TiledDocumentMerger.Version yours = mine;
        if (!outcome.conflicts().isEmpty()) {
            yours = sides.get(1).get();
            TiledDocumentMerger.merge(
                    sides.get(0).get(), yours, sides.get(2).get(), true, source -> tileCount(file, source), types);
        }
        return new Result(
                mine.document().bytes(), yours.document().bytes(), List.copyOf(outcome.conflicts()), outcome.notes());
    }

    private static MemberTypes memberTypes(Path map) {
        TiledPropertyDefaults classes = new TiledPropertyDefaults(TiledProjectTypes.around(map));
        Map<String, Map<String, ImportNode>> known = new HashMap<>();
        return (className, name) -> {
            ImportNode member =
                    known.computeIfAbsent(className, classes::membersOf).get(name);
            return member == null
                    ? null
                    : new MemberTypes.Member(member.text("type"), TiledPropertyDefaults.customTypeOf(member));
        };
    }

    /** A merge changes its documents, so each needs new ones. */
    private static Supplier<TiledDocumentMerger.Version> read(Path file, byte[] bytes) {
        ImportNode map =
                ImportTextReader.isXml(bytes) ? TmxReader.read(file, bytes) : ImportTextReader.json(file, bytes);
        if (!map.text("type").equals("map") && !map.has("layers")) {
            throw map.fault("this is not a Tiled map");
        }
        List<GidGrid> grids = new ArrayList<>();
        addGrids(map, new TiledGidDecoder(new SceneDraft(file, () -> false)), grids);
        return () -> new TiledDocumentMerger.Version(new TiledDocument(ImportTextReader.decoded(file, bytes)), grids);
    }

    private static void addGrids(ImportNode group, TiledGidDecoder decoder, List<GidGrid> grids) {
        for (ImportNode layer : group.list("layers")) {
            if (layer.text("type").equals("tilelayer")) {
                GidGrid grid = new GidGrid();
                (layer.has("chunks") ? layer.list("chunks") : List.of(layer))
                        .forEach(part -> decoder.read(layer, part, grid::fill));
                grids.add(grid);
            }
            addGrids(layer, decoder, grids);
        }
    }

    /** Git merges before it writes the other side's files, so the tileset may not be there. Its used tiles then count. */
    private static int tileCount(Path map, String source) {
        try {
            ImportNode tileset = TmxReader.linked(ImportNode.root(map, Value.of(source)));
            return tileset.list("tiles").stream()
                    .map(tile -> tile.count("id", 0) + 1)
                    .reduce(tileset.count("tilecount", 0), Math::max);
        } catch (EcsException | UncheckedIOException absent) {
            return 0;
        }
    }
}
