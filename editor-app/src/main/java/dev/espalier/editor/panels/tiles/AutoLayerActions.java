package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Makes and changes automatic layers. Each is one step of the history. */
record AutoLayerActions(TilesModel model) {
    private static final String LABEL = "rules";

    /** Gives a tile layer rules of its own, and a grid to paint unless it has one. Its tiles become ones set by hand. */
    CompletableFuture<?> addRules(TileLayerView layer) {
        String entity = HandleBits.text(layer.entity());
        TileRules rules = new TileRules();
        TileRules.Group group = new TileRules.Group();
        group.id = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
        group.name = "Rules";
        rules.groups.add(group);
        Value.Struct components = Value.struct()
                .put(TypeNames.STANDARD + LayerCells.TILE_RULES, TileComponentCodec.valueOf(TileRules.class, rules))
                .build();
        List<Edit> edits = new ArrayList<>(List.of(Edit.create(LABEL, layer + " rules", entity, components)));
        Value link = new Value.Ref("$" + LABEL);
        AutoLayer automatic = layer.mirror.automatic;
        if (automatic != null) {
            edits.add(set(automatic, "rules", link));
            return step("Add rules to " + layer, CompletableFuture.completedFuture(edits));
        }
        if (model.layers().stream().noneMatch(it -> it.holdsNumbers() && it.entity() == layer.entity())) {
            IntGrid values = new IntGrid();
            values.grid = layer.grid();
            values.meanings.add(new IntGrid.Meaning(1, "Ground", TileRasters.spareColor(1)));
            values.visible = false;
            values.order = TileLayerActions.NUMBER_ORDER;
            edits.add(Edit.put(
                    entity,
                    TypeNames.STANDARD + LayerCells.INT_GRID,
                    TileComponentCodec.valueOf(IntGrid.class, values)));
        }
        return step("Add rules to " + layer, layer.mirror.readWorld(CellBox.ALL).thenApply(tiles -> {
            AutoTiles settings = new AutoTiles();
            LayerCells.setCells(settings, tiles);
            edits.add(Edit.put(
                    entity,
                    TypeNames.STANDARD + LayerCells.AUTO_TILES,
                    TileComponentCodec.valueOf(AutoTiles.class, settings).with("rules", link)));
            return edits;
        }));
    }

    /** Whether {@link #addRules} has anything to do. */
    static boolean canAddRules(TileLayerView layer) {
        AutoLayer automatic = layer.mirror.automatic;
        AutoTiles settings =
                automatic == null ? new AutoTiles() : automatic.setup().settings();
        return !layer.holdsNumbers()
                && settings.rules == null
                && settings.rulesFile.isEmpty()
                && settings.painted != AutoTiles.Painted.HALF_CELLS;
    }

    /** Whether a layer's rules are on an entity. */
    static boolean holdsRules(AutoLayer layer) {
        return layer.setup().settings().rules != null && layer.setup().rules() != null;
    }

    /** Saves such rules as a new file among the assets, which every layer that followed them then follows. */
    void moveRulesToFile(AutoLayer layer) {
        Entity holder = Objects.requireNonNull(layer.setup().settings().rules);
        TileRules rules = Objects.requireNonNull(layer.setup().rules());
        Path folder = new TileLayerActions(model).assetFolder();
        if (folder == null) {
            model.session.announce("Save the scene first, so that the rule file has a folder.");
            return;
        }
        Optional<Project> project = model.session.project().getValue();
        String name = layer.tiles().name();
        CompletableFuture<Path> saved = UserFeedback.quietly(progress -> {
            String stem = TileLayerActions.unused(
                    name.replaceAll("[^\\p{L}\\p{N} _-]", "-"),
                    "-",
                    it -> Files.exists(folder.resolve(it + RuleFiles.ENDING)));
            Path file = ProjectWriteGuard.inside(project, folder.resolve(stem + RuleFiles.ENDING));
            ArchiveFiles.write(file, RuleFiles.write(name, rules));
            return file;
        });
        var unused = step(
                "Move the rules of " + name + " to a file",
                saved.thenCombine(model.session.details(List.of(holder.toString())), (file, held) -> {
                    model.session.announce("Saved the rules as " + file + ".");
                    List<Edit> edits = relink(holder, file);
                    edits.add(
                            held.stream().allMatch(it -> it.components().size() == 1)
                                    ? Edit.destroy(holder.toString())
                                    : Edit.remove(holder.toString(), TypeNames.STANDARD + LayerCells.TILE_RULES));
                    return edits;
                }));
    }

    private List<Edit> relink(Entity holder, Path file) {
        List<Edit> edits = new ArrayList<>();
        for (TileLayerView view : model.layers()) {
            AutoLayer each = view.mirror.automatic;
            if (each != null && holder.equals(each.setup().settings().rules)) {
                String link = TileLayerActions.relative(file.toUri().toString(), model.sourceOf(view));
                edits.add(set(each, "rules", Value.ofNull()));
                edits.add(set(each, "rulesFile", Value.of(link)));
            }
        }
        return edits;
    }

    /** Reads the rule files again, and brings every automatic layer up to date. */
    void retile() {
        var unused = step("Retile", model.automatic.reload().thenCompose(read -> {
            List<AutoLayer> all = List.copyOf(model.automatic.all());
            long faulty = all.stream().filter(layer -> !layer.isSound()).count();
            return SettingsRetiler.retile(all).thenApply(edits -> {
                model.session.announce((edits.isEmpty() ? "No tile changed." : "Retiled " + layers(edits.size()) + ".")
                        + (faulty == 0 ? "" : " Left out " + layers(faulty) + "; see the Problems panel."));
                return edits;
            });
        }));
    }

    private static String layers(long count) {
        return count + (count == 1 ? " layer" : " layers");
    }

    /** Switches an optional group of rules on or off for one layer. */
    void setGroup(AutoLayer layer, String group, boolean on) {
        List<String> groups = new ArrayList<>(layer.setup().settings().optionalGroups);
        groups.removeIf(it -> it == null || it.equals(group));
        if (on) {
            groups.add(group);
        }
        Edit edit = set(
                layer,
                "optionalGroups",
                Value.items(groups.stream().map(Value::of).toList()));
        var unused = step(
                "Switch " + group + (on ? " on in " : " off in ")
                        + layer.tiles().name(),
                CompletableFuture.completedFuture(List.of(edit)));
    }

    /** Leaves a layer's tiles as they are, to be painted by hand from now on. */
    void detach(AutoLayer layer) {
        var held = layer.hand().state().held();
        var unused = step(
                "Stop automatic tiles in " + held.name(),
                CompletableFuture.completedFuture(List.of(Edit.remove(HandleBits.text(held.entity()), held.type()))));
    }

    private static Edit set(AutoLayer layer, String field, Value value) {
        var held = layer.hand().state().held();
        return Edit.set(
                HandleBits.text(held.entity()), held.type(), FieldPath.root().key(field), value);
    }

    private CompletableFuture<?> step(String label, CompletableFuture<List<Edit>> edits) {
        CompletableFuture<?> done = edits.thenCompose(list -> model.session.edit(label, list));
        model.session.expectStep(done);
        model.session.reportFailure(label, done);
        return done;
    }
}
