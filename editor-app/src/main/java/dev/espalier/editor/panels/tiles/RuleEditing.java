package dev.espalier.editor.panels.tiles;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.panels.rules.RuleEditor;
import dev.espalier.editor.panels.rules.RuleEditorModel;
import dev.espalier.editor.panels.rules.RuleMatches;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Puts the rule editor in the place of the palette. In the viewport it marks the cells where the chosen rule runs, and
 * finds the rule of a clicked cell.
 */
final class RuleEditing implements ViewportTool {
    /** In a view of more cells than this, each is too small to be marked. */
    private static final int MAX_TRACED_CELLS = 200 * 200;

    final BooleanProperty open = new SimpleBooleanProperty();
    final RuleEditorModel rules;

    private final TilesModel model;
    private final UndoHistory history;
    private final RuleTilePicker picker;
    private final Node offer;
    private final BooleanProperty available = new SimpleBooleanProperty();
    private @Nullable RuleEditor editor;
    private @Nullable LayerRuleTarget target;
    private boolean shown;
    private List<Object> traced = List.of();
    private CellBox tracedBox = CellBox.EMPTY;
    private @Nullable TileSelectionOutline outline;

    RuleEditing(TilesModel model, UndoHistory history) {
        this.model = model;
        this.history = history;
        offer = offerToAddRules(model);
        picker = new RuleTilePicker(model.viewport.images());
        rules = new RuleEditorModel(model.session);
        rules.onChange(model.viewport::redrawMarks);
        model.onChange(this::follow);
        open.subscribe(this::follow);
        model.viewport.images().onLoaded(this::follow);
        history.state().subscribe((before, now) -> {
            if (!now.busy()) {
                follow();
            }
        });
        model.mode.subscribe((before, now) -> rules.picking.set(rules.picking.get() && now == TileToolMode.SELECT));
        rules.picking.subscribe((before, now) -> {
            model.mode.set(now ? TileToolMode.SELECT : model.mode.get());
            model.viewport.setPanelToolActive(now || model.mode.get() != TileToolMode.SELECT);
            model.viewport.redrawMarks();
        });
    }

    void setShown(boolean now) {
        shown = now;
        follow();
    }

    /** The active layer if it has rules, or else those that follow the active grid. */
    private List<TileLayerView> candidates() {
        TileLayerView active = model.active();
        return model.layers().stream()
                .filter(it -> it.mirror.automatic != null
                        && it.mirror.automatic.setup().rules() != null)
                .filter(it -> active != null && (it.equals(active) || active.equals(model.sourceGridOf(it))))
                .toList();
    }

    private void follow() {
        List<TileLayerView> candidates = candidates();
        TileLayerView active = model.active();
        available.set(!candidates.isEmpty() || (active != null && AutoLayerActions.canAddRules(active)));
        String name = target != null ? target.name() : String.valueOf(active);
        LayerRuleTarget before = target;
        target = candidates.stream()
                .filter(it -> shown && open.get())
                .min(Comparator.comparing(it -> !it.toString().equals(name)))
                .map(it -> new LayerRuleTarget(model, history, picker, it, Objects.requireNonNull(it.mirror.automatic)))
                .orElse(null);
        if (target == null) {
            rules.picking.set(false);
        }
        if (target != null || before != null) {
            rules.follow(target);
        }
    }

    /** What to show in place of the palette; null while the editor is closed, or the layer can have no rules. */
    @Nullable
    Node node() {
        TileLayerView active = model.active();
        if (!open.get() || active == null) {
            return null;
        }
        if (!candidates().isEmpty()) {
            if (editor == null) {
                editor = new RuleEditor(rules);
                rules.follow(target);
            }
            return editor;
        }
        return AutoLayerActions.canAddRules(active) ? offer : null;
    }

    private static Node offerToAddRules(TilesModel model) {
        Node add = Widgets.button(Feather.PLUS, "Add rules", () -> {
            var unused = new AutoLayerActions(model).addRules(Objects.requireNonNull(model.active()));
        });
        Node advice = Widgets.hint(
                "Rules choose this layer's tiles from the values that you paint, such as ground and water.");
        return Widgets.styled(new VBox(8, advice, Widgets.enabledWhile(add, model.session.editable())), "tiles-card");
    }

    Node button() {
        ToggleButton button =
                Widgets.styled(new ToggleButton("Rules", new FontIcon(Feather.CPU)), Styles.FLAT, "worded");
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.selectedProperty().bindBidirectional(open);
        Widgets.tip(button, () -> "Edit the rules that choose this layer's tiles");
        return Widgets.row("tiles-tools", Widgets.enabledWhile(button, available));
    }

    EditorCommand command() {
        return ENTITY.command("Tiles > Edit Rules or Tiles", "Shift+R", available, () -> open.set(!open.get()));
    }

    private RuleMatches trace(LayerRuleTarget it, CellBox box) {
        return new RuleMatches(
                it.automatic().setup(),
                rules.rules(),
                rules.rule(),
                it.automatic().input(cache -> cache.cells),
                box);
    }

    @Override
    public boolean claims(At at) {
        return rules.picking.get() && target != null;
    }

    @Override
    public void deactivate() {
        rules.picking.set(false);
    }

    @Override
    public @Nullable At step(At from, int right, int down) {
        return model.step(from, right, down);
    }

    /** Each further click on a cell goes on to the rule beneath. */
    @Override
    public void release(At at) {
        TileLayerView layer = model.activeAt(at.x(), at.y());
        if (layer != null && !layer.equals(model.active())) {
            model.choose(layer);
        }
        if (target == null || editor == null) {
            return;
        }
        TileGrid.Cell cell = model.cellAt(target.layer(), at);
        List<TileRule> found = trace(target, CellBox.at(cell.x(), cell.y())).at(cell.x(), cell.y());
        if (found.isEmpty()) {
            model.session.announce("No rule of " + target.name() + " runs in that cell.");
        } else {
            TileRule chosen = rules.rule();
            rules.choose(found.get(chosen == null ? 0 : (found.indexOf(chosen) + 1) % found.size()));
        }
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        LayerRuleTarget it = target;
        if (it == null || !model.hasSize(it.layer())) {
            return;
        }
        Affine2D toScreen = camera.toScreen().times(model.placeOf(it.layer()));
        CellBox view = model.cellsInView(it.layer());
        if (!rules.highlighted().isEmpty() && view.area() <= MAX_TRACED_CELLS) {
            List<Object> now = List.of(
                    rules.rules(),
                    List.copyOf(rules.highlighted()),
                    it.automatic(),
                    it.automatic().inputs().stream()
                            .map(input -> input.cells.hash())
                            .toList());
            if (outline == null || !now.equals(traced) || !tracedBox.contains(view)) {
                traced = now;
                tracedBox = view.grown(8);
                outline = new TileSelectionOutline(
                        it.grid(), trace(it, tracedBox).cellsOf(rules.highlighted()), TileSelectionOutline.MATCHES);
            }
            outline.paint(g, camera, toScreen);
        }
        if (pointer != null && rules.picking.get()) {
            TileGrid.Cell cell = model.cellAt(it.layer(), pointer);
            new TileToolOverlay(g, camera, it.layer(), toScreen).frame(CellBox.at(cell.x(), cell.y()), false);
        }
    }
}
