package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes layers, tilesets and the meanings of numbers. Each is one step of the history. */
record TileLayerActions(TilesModel model) {
    private static final String LABEL = "new";

    /** Tiles start under sprites, and numbers over them. */
    private static final int TILE_ORDER = -1;

    static final int NUMBER_ORDER = 100;

    /** Creates a layer on top of the active one, with the same tilesets. */
    void newLayer(boolean numbers) {
        TileLayerView like = model.active();
        LevelNode node = like == null ? null : model.nodeOf(like);
        TileLayerView tiles = like != null && !like.holdsNumbers()
                ? like
                : model.layers().stream()
                        .filter(layer -> !layer.holdsNumbers())
                        .findFirst()
                        .orElse(null);
        Value.Struct.Builder fields = Value.struct()
                .put("grid", TileComponentCodec.valueOf(TileGrid.class, like == null ? new TileGrid() : like.grid()));
        if (numbers) {
            // It shows while it is painted, and would otherwise tint the art permanently.
            fields.put("order", NUMBER_ORDER)
                    .put("visible", tiles == null)
                    .put("meanings", Value.items(List.of(meaning(1, "Wall"))));
        } else {
            List<TilesetResolver.Found> links = tiles == null ? List.of() : tiles.links();
            fields.put("order", tiles == null ? TILE_ORDER : tiles.order())
                    .put(
                            "tilesets",
                            Value.items(links.stream()
                                    .map(found -> link(found, like))
                                    .toList()));
        }
        Transform2D place = Objects.requireNonNullElseGet(node == null ? null : node.transform(), Transform2D::new);
        Value.Struct components = Value.struct()
                .put(TypeNames.TRANSFORM, TileComponentCodec.valueOf(Transform2D.class, place))
                .put(TypeNames.STANDARD + (numbers ? "IntGrid" : "TileLayer"), fields.build())
                .build();
        String parent = node == null || node.parent() < 0
                ? null
                : HandleBits.text(
                        model.viewport.frame().nodes().get(node.parent()).entity());
        String name = unused(
                numbers ? "Collision" : "Tiles",
                " ",
                it -> model.layers().stream().anyMatch(layer -> layer.toString().equals(it)));
        var unused = edit("Create " + name, List.of(Edit.create(LABEL, name, parent, components)))
                .thenAccept(result -> model.session
                        .selection()
                        .jumpTo(Objects.requireNonNull(result.created().get(LABEL))));
    }

    static String unused(String stem, String joint, Predicate<String> taken) {
        String name = stem;
        for (int number = 2; taken.test(name); number++) {
            name = stem + joint + number;
        }
        return name;
    }

    private static Value meaning(int value, String name) {
        return TileComponentCodec.valueOf(
                IntGrid.Meaning.class, new IntGrid.Meaning(value, name, TileRasters.spareColor(value)));
    }

    void addMeaning(TileLayerView layer) {
        int value = 1
                + layer.meanings().stream()
                        .mapToInt(IntGrid.Meaning::value)
                        .max()
                        .orElse(0);
        var unused =
                edit("Add a value to " + layer, List.of(append(layer, "meanings", meaning(value, "Value " + value))));
    }

    /** The tile layers whose cells lie just where a grid's do, and do not follow it. */
    List<TileLayerView> tilesUnder(TileLayerView numbers) {
        return model.layers().stream()
                .filter(it ->
                        !it.holdsNumbers() && model.shareCells(it, numbers) && !numbers.equals(model.sourceGridOf(it)))
                .toList();
    }

    /** Paints the chosen number wherever a layer has a tile, in view or not. */
    void cover(TileLayerView numbers, TileLayerView tiles) {
        CellContent value = model.stamp.get().patternAt(0, 0);
        if (model.viewport.isLocked(numbers.entity())) {
            model.session.announce(numbers + " is locked or hidden; use Entity > Hide and Lock to paint it.");
        } else if (value == null) {
            model.session.announce("Choose the value to cover " + tiles + " with.");
        } else {
            var unused = tiles.mirror.fetchAll().thenAccept(whole -> {
                if (whole && tiles.mirror.cells.size() > 0) {
                    TilePaintStroke stroke = new TilePaintStroke(numbers, false, null);
                    tiles.mirror.cells.forEach((x, y, tile) -> stroke.put(x, y, value));
                    stroke.commit(model.session, "Cover " + tiles + " in " + numbers);
                } else {
                    model.session.announce(
                            whole ? tiles + " has no tiles to cover." : "The tiles of " + tiles + " cannot be read.");
                }
            });
        }
    }

    void addTileset(TileLayerView layer, TilesetResolver.Found found) {
        List<Edit> edits = new ArrayList<>(List.of(append(layer, "tilesets", link(found, layer))));
        edits.addAll(fitCells(layer, found.tileset()));
        var unused = edit("Add " + found.name() + " to " + layer, edits);
    }

    /** Takes a tileset whose images are absolute URIs, and puts it in a new file in a folder, or with null in the world. */
    void createTileset(TileLayerView layer, String name, Tileset tileset, @Nullable Path folder) {
        if (folder == null) {
            String source = model.sourceOf(layer);
            Value.Struct fields = TileComponentCodec.valueOf(
                    Tileset.class, TilesetFiles.relocated(tileset, image -> relative(image, source)));
            List<Edit> edits = new ArrayList<>(fitCells(layer, tileset));
            edits.add(Edit.create(
                    LABEL,
                    name,
                    HandleBits.text(layer.entity()),
                    Value.struct().put(TypeNames.STANDARD + "Tileset", fields).build()));
            edits.add(Edit.reparent("$" + LABEL, null));
            edits.add(append(
                    layer,
                    "tilesets",
                    Value.struct()
                            .put("file", "")
                            .put("entity", new Value.Ref("$" + LABEL))
                            .build()));
            var unused = edit("Create tileset " + name, edits);
            return;
        }
        Optional<Project> project = model.session.project().getValue();
        var unused = model.session
                .inBackground("Saving the tileset", progress -> {
                    String stem = unused(
                            name.replaceAll("[\\\\/:*?\"<>|]", "-"),
                            "-",
                            it -> Files.exists(folder.resolve(it + TilesetFiles.ENDING)));
                    Path file = ProjectWriteGuard.inside(project, folder.resolve(stem + TilesetFiles.ENDING));
                    String uri = file.toUri().toString();
                    ArchiveFiles.write(
                            file,
                            TilesetFiles.write(name, TilesetFiles.relocated(tileset, image -> relative(image, uri))));
                    return new TilesetResolver.Found(stem, uri, 0, new TilesetData(tileset, new TilesetDetails()), "");
                })
                .thenAccept(found -> addTileset(layer, found));
    }

    /** The first tileset of an empty layer gives its cells their size. */
    private static List<Edit> fitCells(TileLayerView layer, @Nullable Tileset tileset) {
        if (tileset == null
                || tileset.image.isEmpty()
                || !layer.links().isEmpty()
                || !layer.state().bounds().isEmpty()
                || layer.grid().kind != TileGrid.Kind.ORTHOGONAL) {
            return List.of();
        }
        return List.of(set(
                layer,
                "grid",
                TileComponentCodec.valueOf(
                        TileGrid.class, new TileGrid(TileGrid.Kind.ORTHOGONAL, (float) tileset.tileWidth, (float)
                                tileset.tileHeight))));
    }

    /** The tilesets that a layer could gain: the world's, those of other layers, and the project's files. */
    CompletableFuture<List<TilesetResolver.Found>> offers(TileLayerView layer) {
        return filesEndingIn(List.of(TilesetFiles.ENDING)).thenApply(files -> {
            List<TilesetResolver.Found> all = new ArrayList<>(model.tilesets.known());
            files.forEach(file -> all.add(
                    model.tilesets.find(TileLayer.TilesetLink.of(file.toUri().toString()), null)));
            List<TilesetResolver.Found> offers = new ArrayList<>();
            for (TilesetResolver.Found found : all) {
                if (Stream.concat(offers.stream(), layer.links().stream()).noneMatch(found::isSameAs)
                        && found.problem().isEmpty()) {
                    offers.add(found);
                }
            }
            return offers;
        });
    }

    /** Where the project keeps its assets, or else the folder of the scene; null if there is neither. */
    @Nullable
    Path assetFolder() {
        String source = model.sourceOf(model.active());
        Path saved = model.tilesets.host().folder();
        Path beside = source != null && source.startsWith("file:")
                ? Path.of(URI.create(source)).getParent()
                : null;
        return model.session.project().getValue().map(Project::assets).orElse(saved != null ? saved : beside);
    }

    CompletableFuture<List<Path>> filesEndingIn(List<String> endings) {
        Path folder = assetFolder();
        int depth = model.session.project().getValue().isPresent() ? 8 : 1;
        return model.session.inBackground("Listing the assets", progress -> {
            if (folder == null || !Files.isDirectory(folder)) {
                return List.of();
            }
            try (Stream<Path> files = Files.walk(folder, depth)) {
                return files.filter(file ->
                                endings.stream().anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith))
                        .sorted()
                        .toList();
            }
        });
    }

    private Value link(TilesetResolver.Found found, @Nullable TileLayerView holder) {
        return Value.struct()
                .put("file", relative(found.file(), model.sourceOf(holder)))
                .put(
                        "entity",
                        found.entity() == HandleBits.NONE
                                ? Value.ofNull()
                                : new Value.Ref(HandleBits.text(found.entity())))
                .build();
    }

    static String relative(String uri, @Nullable String holder) {
        return holder == null ? uri : FileLinks.between(URI.create(holder), uri);
    }

    private static Edit append(TileLayerView layer, String field, Value item) {
        List<Value> items = new ArrayList<>();
        if (layer.state().held().fields().get(field) instanceof Value.Items old) {
            items.addAll(old.items());
        }
        items.add(item);
        return set(layer, field, Value.items(items));
    }

    static Edit set(TileLayerView layer, String field, Value value) {
        return Edit.set(
                HandleBits.text(layer.entity()),
                layer.state().held().type(),
                FieldPath.root().key(field),
                value);
    }

    private CompletableFuture<PatchResult> edit(String label, List<Edit> edits) {
        return model.session.edit(label, edits).whenComplete((result, failure) -> {
            if (failure != null) {
                model.session.report(label, failure);
            }
        });
    }
}
