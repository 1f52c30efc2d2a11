package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.editor.panels.tiles.TileExample;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The page that says where each tile shows which terrain: by template, by example or by hand. */
final class TerrainPage implements TilesetPage {
    private static final int MAX_CASES_SHOWN = 120;
    private static final double CARD_WIDTH = 72;
    private static final double CARD_HEIGHT = 36;
    private static final double CASE_SIDE = 18;

    private final TilesetEditorModel model;
    private final SheetView sheet;
    private final Runnable toolChanged;
    private final TerrainChoice choice;
    private final TerrainPaintTool brush;
    private final TerrainSetForm form;
    private final FlowPane templates = Widgets.styled(new FlowPane(), "tileset-cards");
    private final Label coverage = Widgets.paragraph("", "muted");
    private final FlowPane cases = Widgets.styled(new FlowPane(), "tileset-cards", "cases");
    private final VBox ofCases = TilesetWidgets.group(TilesetWidgets.heading("Missing cases"), coverage, cases);
    private final VBox root;
    private @Nullable SheetTool carried;
    private @Nullable Object carriedKey;
    private @Nullable TileExample example;

    TerrainPage(TilesetEditorModel model, SheetView sheet, Runnable toolChanged) {
        this.model = model;
        this.sheet = sheet;
        this.toolChanged = toolChanged;
        choice = new TerrainChoice(model, this::putAway);
        brush = new TerrainPaintTool(model, choice);
        form = new TerrainSetForm(model, choice);
        for (TerrainTemplate template : TerrainTemplate.values()) {
            templates.getChildren().add(card(template));
        }
        CheckBox solid = new CheckBox("Solid");
        solid.setTooltip(new Tooltip("Whether a template or an example gives its tiles collision shapes"));
        solid.selectedProperty().bindBidirectional(choice.solid);
        choice.solid.subscribe((before, now) -> {
            if (example != null && model.proposal.get() != null) {
                propose(example);
            }
        });
        List.of(templates, form.root, cases).forEach(it -> Widgets.enabledWhile(it, model.editable));
        root = TilesetWidgets.page(TilesetWidgets.heading("Templates", solid), templates, form.root, ofCases);
    }

    private ToggleButton card(TerrainTemplate template) {
        double side = Math.floor(Math.min(CARD_WIDTH / template.columns(), CARD_HEIGHT / template.rows()));
        Canvas canvas = new Canvas(CARD_WIDTH, CARD_HEIGHT);
        double left = Math.floor((CARD_WIDTH - side * template.columns()) / 2);
        double top = Math.floor((CARD_HEIGHT - side * template.rows()) / 2);
        template.marks(1).forEach((cell, tile) -> {
            double x = left + cell.x() * side;
            double y = top + cell.y() * side;
            TemplateDropTool.painterOf(template)
                    .paintGlyph(canvas.getGraphicsContext2D(), new BoundingRect(x, y, x + side, y + side), tile);
        });
        ToggleButton card = Widgets.described(new ToggleButton(template.title, canvas), template.description);
        card.setContentDisplay(ContentDisplay.TOP);
        return carrying(card, template, new TemplateDropTool(model, choice, template, this::putAway));
    }

    /** A click on the button picks its tool up or puts it away, and a drag from it takes the tool to the sheet. */
    private ToggleButton carrying(ToggleButton button, Object key, SheetTool tool) {
        button.setUserData(key);
        button.setOnAction(event -> {
            carry(key.equals(carriedKey) ? null : tool, key);
            sheet.requestFocus();
        });
        button.addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            SheetTool.At at = sheet.atScreen(event.getScreenX(), event.getScreenY());
            if (at != null && !key.equals(carriedKey)) {
                carry(tool, key);
            }
            sheet.pointer.set(at);
        });
        button.addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            SheetTool.At at = sheet.atScreen(event.getScreenX(), event.getScreenY());
            if (at != null) {
                tool.release(at);
            }
        });
        return button;
    }

    private void carry(@Nullable SheetTool tool, @Nullable Object key) {
        carried = tool;
        carriedKey = tool == null ? null : key;
        toolChanged.run();
    }

    private void putAway() {
        carry(null, null);
    }

    /** Shows what an example teaches, for the user to keep or discard. */
    void propose(TileExample given) {
        example = given;
        model.dropPreview();
        TerrainLearner learner = new TerrainLearner(model.data(), given);
        List<TerrainTemplate.Target> learned = new ArrayList<>();
        model.preview(state ->
                state.withDetails(draft -> learned.add(learner.apply(draft, model.layout(), choice.solid.get()))));
        model.proposal.set(learner.summary());
        choice.choose(learned.get(0));
    }

    @Override
    public String title() {
        return "Terrain";
    }

    @Override
    public Ikon icon() {
        return Feather.MAP;
    }

    @Override
    public Node controls() {
        return root;
    }

    @Override
    public void refresh() {
        form.refresh();
        TerrainSet set = choice.set();
        TerrainType terrain = choice.terrain();
        Widgets.present(ofCases, terrain != null);
        // The cases are what a proposal is judged by, so they come first then.
        int place = model.proposal.get() == null ? root.getChildren().size() - 1 : 0;
        if (root.getChildren().indexOf(ofCases) != place) {
            root.getChildren().remove(ofCases);
            root.getChildren().add(place, ofCases);
        }
        if (set != null && terrain != null) {
            showCases(set, TerrainCases.of(model.data(), set, terrain.id()));
        }
        for (Node card : templates.getChildren()) {
            card.setDisable(!((TerrainTemplate) card.getUserData()).fits(model.layout()));
        }
        Stream.concat(templates.getChildren().stream(), cases.getChildren().stream())
                .forEach(it -> ((ToggleButton) it).setSelected(it.getUserData().equals(carriedKey)));
    }

    private void showCases(TerrainSet set, TerrainCases found) {
        int missing = found.missing().size();
        coverage.setText(
                missing == 0
                        ? "All " + found.total() + " cases have a tile."
                        : missing + " of " + found.total() + " cases " + (missing == 1 ? "has" : "have")
                                + " no tile, so the nearest is used. Click a case, and then its tile.");
        TerrainMarkPainter marks = TerrainMarkPainter.of(model.data(), set);
        Widgets.rebuild(
                cases,
                List.of(found, set),
                () -> IntStream.range(0, Math.min(missing, MAX_CASES_SHOWN))
                        .mapToObj(i -> {
                            TerrainTile wanted = found.missing().get(i);
                            Canvas glyph = new Canvas(CASE_SIDE, CASE_SIDE);
                            marks.paintGlyph(
                                    glyph.getGraphicsContext2D(), new BoundingRect(0, 0, CASE_SIDE, CASE_SIDE), wanted);
                            return carrying(
                                    Widgets.named(new ToggleButton(null, glyph), "Missing case " + (i + 1)),
                                    wanted,
                                    new CaseDropTool(model, choice, wanted, this::putAway));
                        })
                        .toList());
    }

    @Override
    public SheetTool tool() {
        return carried == null ? brush : carried;
    }

    @Override
    public boolean usesSelection() {
        return false;
    }

    @Override
    public void paint(SheetPainter painter) {
        TerrainSet set = choice.set();
        if (set != null) {
            TerrainMarkPainter marks = TerrainMarkPainter.of(model.data(), set);
            for (TerrainTile tile : model.data().terrainTiles(set.name())) {
                BoundingRect box = painter.visibleBox(tile.id());
                if (box != null) {
                    marks.paint(painter.g(), painter.onScreen(box), tile, 0.3);
                }
            }
        }
    }
}
