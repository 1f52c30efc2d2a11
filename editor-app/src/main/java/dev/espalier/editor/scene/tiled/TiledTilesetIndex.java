package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The tilesets of a map or a template, by the global ids that they cover. */
final class TiledTilesetIndex {
    static final int FLIP_X = 1 << 31;
    static final int FLIP_Y = 1 << 30;
    /** On a hexagonal map, a turn of 60 degrees. */
    static final int DIAGONAL = 1 << 29;

    static final int TURN_120 = 1 << 28;
    static final int ID = TURN_120 - 1;

    /** A tileset, its position among the others, and the global id of its tile 0. */
    record Range(ParsedTiledTileset sheet, int index, int first) {
        int idOf(int gid) {
            return (gid & ID) - first;
        }
    }

    private final SceneDraft draft;
    private final Map<Path, ParsedTiledTileset> files;
    private final Map<Path, TiledTilesetIndex> ofTemplates = new LinkedHashMap<>();
    private final List<Range> all = new ArrayList<>();
    private final NavigableMap<Integer, Range> byFirst = new TreeMap<>();

    TiledTilesetIndex(List<ImportNode> listed, SceneDraft draft) {
        this(listed, draft, new HashMap<>());
    }

    private TiledTilesetIndex(List<ImportNode> listed, SceneDraft draft, Map<Path, ParsedTiledTileset> files) {
        this.draft = draft;
        this.files = files;
        for (ImportNode entry : listed) {
            ImportNode source = entry.get("source");
            ParsedTiledTileset sheet = source.isAbsent()
                    ? new ParsedTiledTileset(entry, draft)
                    : files.computeIfAbsent(
                            source.link(), file -> new ParsedTiledTileset(TmxReader.linked(source), draft));
            Range range = new Range(sheet, all.size(), entry.count("firstgid", 1));
            all.add(range);
            byFirst.put(range.first, range);
        }
    }

    /** How many degrees a tile is turned on a hexagonal map. */
    static int hexTurn(int gid) {
        return ((gid & DIAGONAL) != 0 ? 60 : 0) + ((gid & TURN_120) != 0 ? 120 : 0);
    }

    /** A template numbers its tiles by itself. */
    TiledTilesetIndex ofTemplate(ImportNode template) {
        return ofTemplates.computeIfAbsent(
                template.file(),
                file -> new TiledTilesetIndex(
                        template.has("tileset") ? List.of(template.get("tileset")) : List.of(), draft, files));
    }

    /** The tilesets that only templates name, which a map need not list. */
    List<ParsedTiledTileset> unlisted() {
        List<ParsedTiledTileset> listed = all.stream().map(Range::sheet).toList();
        return ofTemplates.values().stream()
                .flatMap(template -> template.all.stream().map(Range::sheet))
                .filter(sheet -> !listed.contains(sheet))
                .distinct()
                .toList();
    }

    List<Range> all() {
        return all;
    }

    Range holding(int gid, ImportNode user) {
        Map.Entry<Integer, Range> entry = byFirst.floorEntry(gid & ID);
        if (entry == null) {
            throw user.fault("no tileset has the tile " + (gid & ID));
        }
        Range range = entry.getValue();
        range.sheet.expect(range.idOf(gid), user);
        return range;
    }
}
