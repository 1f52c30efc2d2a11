package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.tiles.TileComponentCodec;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * One version of the tileset that is being edited. Each change gives a new one.
 *
 * @param held the component as the world had it, from which this version descends
 */
record TilesetState(TileLayerSummary.TileComponent held, TilesetData data) {
    static final TilesetState NONE = new TilesetState(
            new TileLayerSummary.TileComponent(HandleBits.NONE, "", "", null, ValueTrees.EMPTY),
            new TilesetData(new Tileset(), new TilesetDetails()));

    private static final String DETAILS = TypeNames.STANDARD + LayerCells.TILESET_DETAILS;
    private static final String COLOR_KEY = TypeNames.STANDARD + ColorKey.class.getSimpleName();

    static TilesetState of(TileLayerSummary.TileComponent held, TileLayerSummary world) {
        AssetUriResolver links = new AssetUriResolver(world.source());
        Tileset tileset = TileComponentCodec.into(
                new Tileset(), Tileset.class, held.fields().without(TileLayerSummary.DETAILS));
        String source = held.source() == null ? world.source() : held.source();
        return new TilesetState(
                new TileLayerSummary.TileComponent(held.entity(), held.name(), held.type(), source, held.fields()),
                new TilesetData(
                        TilesetFiles.relocated(tileset, UnaryOperator.identity()),
                        TilesetDetailsReader.fromValue(held.fields().get(TileLayerSummary.DETAILS)),
                        world.colorKeys().getOrDefault(held.entity(), 0),
                        path -> links.resolve(source, path)));
    }

    Tileset tileset() {
        return data.tileset();
    }

    /** The name under which the image cache has one of its images. */
    String imageUri(String path) {
        return ImageFileDecoder.keyed(data.locate(path), data.colorKey());
    }

    /** A file's path as this tileset would store it. */
    String linkTo(Path file) {
        String uri = file.toUri().toString();
        return held.source() == null ? uri : FileLinks.between(URI.create(held.source()), uri);
    }

    TilesetState withTileset(Consumer<Tileset> change) {
        Tileset copy = TileComponentCodec.into(new Tileset(), Tileset.class, fields());
        change.accept(copy);
        return new TilesetState(held, new TilesetData(copy, data.details(), data.colorKey(), data::locate));
    }

    /** Takes opaque ARGB, or 0 for none. */
    TilesetState withColorKey(int colorKey) {
        return new TilesetState(held, new TilesetData(tileset(), data.details(), colorKey, data::locate));
    }

    TilesetState withDetails(Consumer<TilesetDraft> change) {
        TilesetDraft draft = new TilesetDraft(data.details());
        change.accept(draft);
        AssetUriResolver links = new AssetUriResolver(held.source());
        return new TilesetState(
                held, new TilesetData(tileset(), draft.finish(), data.colorKey(), path -> links.resolve(null, path)));
    }

    TilesetState withTiles(Collection<Integer> ids, UnaryOperator<TileInfo> change) {
        return withDetails(draft -> ids.forEach(id -> draft.changeTile(id, change)));
    }

    private Value.Struct fields() {
        return TileComponentCodec.valueOf(Tileset.class, tileset());
    }

    /** The edits that turn this version into a later one; none if they are equal. */
    List<Edit> editsTo(TilesetState next) {
        String entity = HandleBits.text(held.entity());
        List<Edit> edits = new ArrayList<>();
        Value.Struct before = fields();
        next.fields().fields().forEach((name, value) -> {
            if (!value.equals(before.get(name))) {
                edits.add(Edit.set(entity, held.type(), FieldPath.root().key(name), value));
            }
        });
        int colorKey = next.data.colorKey();
        if (colorKey != data.colorKey()) {
            edits.add(
                    colorKey == 0
                            ? Edit.remove(entity, COLOR_KEY)
                            : Edit.put(
                                    entity,
                                    COLOR_KEY,
                                    Value.struct().put("color", hex(colorKey)).build()));
        }
        if (!TilesetDetailsReader.listsOf(data.details()).equals(TilesetDetailsReader.listsOf(next.data.details()))) {
            Value stored = held.fields().get(TileLayerSummary.DETAILS);
            Edit put = Edit.put(entity, DETAILS, TilesetDetailsReader.over(stored, next.data.details()));
            // What was stored may have keys that this release does not know.
            edits.add(stored.isNull() ? put : Edit.fromValue(put.toValue().with("lenient", Value.of(true))));
        }
        return edits;
    }

    static String hex(int argb) {
        return String.format(Locale.ROOT, "#%06x", argb & 0xffffff);
    }
}
