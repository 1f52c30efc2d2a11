package dev.espalier.editor.panels.game;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedRegion;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedShape;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.source.SourceDialog;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Answers "What drew this?" for a pixel of either view, in a card beside the pointer. */
public final class PixelExplainer {
    private static final double WIDTH = 440;
    private static final double MAX_HEIGHT = 380;

    /** Particles can pile up hundreds deep. */
    private static final int MAX_SHAPES = 30;

    /**
     * What shows at one point, topmost first.
     *
     * @param names of the entities among them that are still alive, in that order
     */
    record ExplainedPixel(Point2D at, List<PickedShape> shapes, Map<String, String> names) {}

    private final WorldSession session;
    private final IntConsumer showBatch;

    /** {@code showBatch} gets the index of a draw call that the user wants to see in the Frame panel. */
    public PixelExplainer(WorldSession session, IntConsumer showBatch) {
        this.session = session;
        this.showBatch = showBatch;
    }

    /** Opens the card for a point in the pixels of the game's window, which may lie beyond its edges. */
    public void explain(Node view, Point2D inWindow, Point2D onScreen) {
        session.reportFailure("Could not pick", pick(inWindow, true).thenAccept(pixel -> show(pixel, view, onScreen)));
    }

    CompletableFuture<ExplainedPixel> pick(Point2D at, boolean unclipped) {
        return session.call(new GamePick(at.getX(), at.getY(), unclipped))
                .thenCompose(shapes -> session.details(shapes.stream()
                                .limit(MAX_SHAPES)
                                .map(PickedShape::entity)
                                .filter(Objects::nonNull)
                                .distinct()
                                .toList())
                        .thenApply(details -> {
                            Map<String, String> names = new LinkedHashMap<>();
                            details.forEach(it -> names.put(
                                    it.entity(), it.name() == null ? it.entity() : it.name() + "  " + it.entity()));
                            return new ExplainedPixel(at, shapes, names);
                        }));
    }

    void show(ExplainedPixel pixel, Node view, Point2D onScreen) {
        if (view.getScene() == null) {
            return;
        }
        VBox shapes = Widgets.styled(new VBox(), "shapes");
        ScrollPane scroller = new ScrollPane(shapes);
        scroller.setFitToWidth(true);
        scroller.setMaxHeight(MAX_HEIGHT);
        String place = (int) Math.floor(pixel.at().getX()) + ", "
                + (int) Math.floor(pixel.at().getY());
        VBox card = Widgets.styled(
                new VBox(
                        Widgets.label(
                                "What drew " + place + (pixel.shapes().size() > 1 ? ", topmost first" : ""),
                                Styles.TEXT_BOLD),
                        scroller),
                "pixel-card");
        card.setId("pixel-card");
        card.getStylesheets().add(GameViewPanel.sheet());
        AnchoredPopOver popOver = new AnchoredPopOver(card, WIDTH);
        pixel.shapes().stream()
                .limit(MAX_SHAPES)
                .forEach(shape -> shapes.getChildren().add(describe(shape, pixel, popOver::hide)));
        int more = pixel.shapes().size() - MAX_SHAPES;
        if (more > 0) {
            shapes.getChildren().add(Widgets.label("And " + DisplayText.number(more) + " more below these.", "muted"));
        } else if (pixel.shapes().isEmpty()) {
            shapes.getChildren()
                    .add(Widgets.paragraph(
                            "No sprite or shape of this frame shows here. It is the background or a mesh.", "muted"));
        }
        popOver.show(view.getScene().getWindow(), onScreen.getX(), onScreen.getY());
        FocusTraversal.enter(card);
    }

    private Node describe(PickedShape shape, ExplainedPixel pixel, Runnable close) {
        GridPane facts = Widgets.styled(new GridPane(), "shape");
        String entity = shape.entity();
        if (entity != null) {
            addRow(
                    facts,
                    "Entity",
                    link(
                            pixel.names().getOrDefault(entity, entity),
                            "Select it",
                            () -> session.selection().jumpTo(entity)));
        }
        addText(facts, "Actor", shape.actor());
        addText(facts, "Tile layer", shape.tileLayer());
        addText(facts, "System", shape.system());
        addText(facts, "Texture", Objects.requireNonNullElse(shape.texture(), "none, a plain colour"));
        addText(facts, "Region", shape.region() == null ? null : text(shape.region()));
        SourcePlace at = shape.at();
        if (at != null) {
            addRow(
                    facts,
                    "Source",
                    new HBox(SourceDialog.link(session, at, List.of()), Widgets.label(" in " + at.method())));
        }
        if (shape.batch() < 0) {
            addText(facts, "Draw call", "none, since the game's camera leaves it out");
        } else {
            addRow(
                    facts,
                    "Draw call",
                    link(DisplayText.number(shape.batch() + 1L), "Show it in the Frame panel", () -> {
                        close.run();
                        showBatch.accept(shape.batch());
                    }));
        }
        return facts;
    }

    private static String text(PickedRegion region) {
        String box = region.width() + " × " + region.height() + " at " + region.x() + ", " + region.y();
        return region.name() == null ? box : region.name() + ", " + box;
    }

    private static Hyperlink link(String text, String tip, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return Widgets.tip(link, () -> tip);
    }

    private static void addText(GridPane facts, String name, @Nullable String text) {
        if (text != null) {
            addRow(facts, name, Widgets.label(text));
        }
    }

    private static void addRow(GridPane facts, String name, Node value) {
        facts.addRow(facts.getRowCount(), Widgets.label(name, "muted", "caption"), value);
    }
}
