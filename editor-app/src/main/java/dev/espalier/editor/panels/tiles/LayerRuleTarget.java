package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.rules.RuleTarget;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Color;

/** An automatic layer as the rule editor sees it. Its rules are on an entity or in a file. */
record LayerRuleTarget(
        TilesModel model, UndoHistory history, RuleTilePicker picker, TileLayerView layer, AutoLayer automatic)
        implements RuleTarget {
    private static final String TYPE = TypeNames.STANDARD + LayerCells.TILE_RULES;

    @Override
    public Object rulesKey() {
        return keyOf(automatic);
    }

    /** The handle of the entity that holds a layer's rules, or else the URI of their file. */
    private String keyOf(AutoLayer it) {
        AutoTiles settings = it.setup().settings();
        return settings.rules != null
                ? HandleBits.text(settings.rules.bits())
                : new AssetUriResolver(model.sourceOf(null))
                        .resolve(it.hand().state().held().source(), settings.rulesFile);
    }

    @Override
    public String name() {
        return layer.toString();
    }

    @Override
    public AutoTiles settings() {
        return automatic.setup().settings();
    }

    @Override
    public TileGrid grid() {
        return layer.grid();
    }

    @Override
    public boolean isYUp() {
        return layer.isDrawnYUp();
    }

    @Override
    public List<IntGrid.Meaning> meanings() {
        TileLayerView values = model.sourceGridOf(layer);
        return values == null ? List.of() : values.meanings();
    }

    @Override
    public Color colorOf(int value) {
        return FxColors.of(
                Objects.requireNonNullElse(model.sourceGridOf(layer), layer).colorOf(value));
    }

    @Override
    public void paintTiles(Canvas canvas, CellContent tiles) {
        TileThumbnails.paint(canvas, layer, TileStamp.of(tiles).cells(), model.textures);
    }

    @Override
    public Node tilePicker(List<CellContent> marked, BiConsumer<Cells, Boolean> chosen) {
        picker.show(
                layer,
                marked,
                (block, adding) -> chosen.accept((isYUp() ? block.rowsReversed() : block).cells(), adding));
        return picker;
    }

    @Override
    public CompletableFuture<TileRules> read() {
        String key = keyOf(automatic);
        return settings().rules != null
                ? model.session
                        .call(new WorldGet(key))
                        .thenApply(entity -> RuleFiles.fromValue(
                                entity.components().has(TYPE)
                                        ? entity.components().get(TYPE)
                                        : entity.components().get(LayerCells.TILE_RULES)))
                : UserFeedback.quietly(progress -> RuleFiles.read(LocalFileReader.bytes(key), key));
    }

    private List<AutoLayer> users() {
        return model.automatic.all().stream()
                .filter(it -> it.setup().rules() != null && keyOf(it).equals(keyOf(automatic)))
                .toList();
    }

    @Override
    public CompletableFuture<?> write(String label, TileRules rules, Map<String, String> renamedGroups) {
        List<Edit> edits = new ArrayList<>();
        for (AutoLayer user : users()) {
            List<String> groups = user.setup().settings().optionalGroups;
            if (!Collections.disjoint(groups, renamedGroups.keySet())) {
                Value renamed = Value.items(groups.stream()
                        .filter(Objects::nonNull)
                        .map(name -> Value.of(renamedGroups.getOrDefault(name, name)))
                        .toList());
                edits.add(set(user, "optionalGroups", renamed));
            }
        }
        if (settings().rules == null) {
            return writeFile(label, rules, edits, !edits.isEmpty());
        }
        Value.Struct fields = TileComponentCodec.valueOf(TileRules.class, rules);
        Stream.of("groups", "valueGroups")
                .forEach(key -> edits.add(
                        Edit.set(keyOf(automatic), TYPE, FieldPath.root().key(key), fields.get(key))));
        return model.session.edit(label, edits);
    }

    /** The file is saved at once, and an undo puts its old text back. A new name changes no tile. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future is returned to the undo history.
    private CompletableFuture<?> writeFile(String label, TileRules rules, List<Edit> edits, boolean renaming) {
        String uri = keyOf(automatic);
        Optional<Project> project = model.session.project().getValue();
        byte[][] versions = new byte[2][];
        List<AutoLayer> stale = users().stream()
                .filter(it -> !renaming)
                .map(it -> new AutoLayer(
                        it.owner(),
                        LayerTiler.of(it.setup().withRules(rules)),
                        it.tiles(),
                        it.hand(),
                        it.values(),
                        it.mask()))
                .toList();
        Function<Boolean, CompletableFuture<?>> disk = undoing -> UserFeedback.quietly(progress -> {
                    Path file = ProjectWriteGuard.inside(project, Path.of(URI.create(uri)));
                    if (!Arrays.equals(ArchiveFiles.read(file), versions[undoing ? 1 : 0])) {
                        throw new UndoHistory.FilesChangedException(file.getFileName() + " has been changed since");
                    }
                    ArchiveFiles.write(file, versions[undoing ? 0 : 1]);
                    return true;
                })
                .thenRun(model.automatic::reload);
        return history.performAlsoOnDisk(
                label,
                () -> UserFeedback.quietly(progress -> {
                            versions[0] = LocalFileReader.bytes(uri);
                            versions[1] = RuleFiles.replace(versions[0], uri, rules);
                            return true;
                        })
                        .thenCompose(prepared -> SettingsRetiler.retile(stale))
                        .thenCompose(tiles -> model.session.call(new WorldPatch(
                                Stream.concat(edits.stream(), tiles.stream()).toList())))
                        .thenCompose(patched -> disk.apply(false)
                                .thenApply(saved -> patched.undo())
                                .exceptionallyCompose(failure -> model.session
                                        .call(new WorldPatch(patched.undo()))
                                        .thenCompose(undone -> CompletableFuture.failedFuture(failure)))),
                disk);
    }

    private static Edit set(AutoLayer of, String field, Value value) {
        TileLayerSummary.TileComponent held = of.hand().state().held();
        return Edit.set(
                HandleBits.text(held.entity()), held.type(), FieldPath.root().key(field), value);
    }

    @Override
    public void setLayerField(String label, String field, Value value) {
        model.session.reportFailure(label, model.session.edit(label, List.of(set(automatic, field, value))));
    }
}
