package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Writes names beside entities, leaving out those that would cover another name or say nothing. */
public final class LabelPainter {
    private static final Font FONT = Font.font(11);
    private static final int MAX_LABELS = 120;
    private static final int MAX_SELECTED = 12;
    /** A shared name, such as a wall's, does not tell entities apart, so it is shown only when there is room. */
    private static final double SHARED_NAME_PIXELS = 96;

    private static final int MAX_NAME_LENGTH = 32;
    private static final double HEIGHT = 17;
    private static final double PADDING = 5;
    private static final double GAP = 4;
    private static final double MIN_FIGURE_PIXELS = 12;
    private static final double AREA_PIXELS = 140;

    /** A name, and the box on screen that it stands for. */
    private record Label(String name, BoundingRect of, boolean selected, boolean point, boolean art) {}

    private final Map<String, Double> widths = new HashMap<>();
    private final Text ruler = new Text();
    private final List<BoundingRect> taken = new ArrayList<>();
    private final GraphicsContext g;
    private final ViewportThemeColors palette;

    public LabelPainter(GraphicsContext g, ViewportThemeColors palette) {
        this.g = g;
        this.palette = palette;
        ruler.setFont(FONT);
    }

    /** Writes the selection's names; with {@code others}, those of things that have no picture; with {@code all}, the rest. */
    public void paint(
            ViewportCamera camera, FrameLayout drawing, FrameSelection selected, boolean others, boolean all) {
        List<Label> labels = collect(camera, drawing, selected);
        Map<String, Integer> repeats = new HashMap<>();
        labels.forEach(label -> repeats.merge(label.name, 1, Integer::sum));
        labels.sort(Comparator.comparingInt(label -> label.selected ? 0 : repeats.getOrDefault(label.name, 0)));
        taken.clear();
        boolean fewSelected = selected.nodes().cardinality() + selected.dots().cardinality() <= MAX_SELECTED;
        for (Label label : labels) {
            double side = Math.max(label.of.width(), label.of.height());
            boolean unique = repeats.getOrDefault(label.name, 0) == 1;
            boolean telling = unique ? label.point || side >= MIN_FIGURE_PIXELS : side >= SHARED_NAME_PIXELS;
            boolean wanted = (others && (all || !label.art) && telling) || (label.selected && fewSelected);
            if (wanted && label.of.touches(camera.screen()) && taken.size() < MAX_LABELS) {
                place(label, camera);
            }
        }
    }

    private static List<Label> collect(ViewportCamera camera, FrameLayout drawing, FrameSelection selected) {
        List<Label> labels = new ArrayList<>();
        PositionDots dots = drawing.frame().dots();
        for (int i = 0; dots.size() <= ViewportFrame.MAX_NAMES && i < dots.size(); i++) {
            add(
                    labels,
                    camera,
                    dots.name(i),
                    BoundingRect.at(dots.x(i), dots.y(i)),
                    selected.dots().get(i),
                    false);
        }
        boolean pictures = drawing.figures().stream().anyMatch(figure -> !(figure instanceof ViewportFigure.OfShape));
        Set<Long> done = new HashSet<>();
        for (int i = drawing.figures().size() - 1; i >= 0; i--) {
            ViewportFigure figure = drawing.figures().get(i);
            String name = drawing.node(figure.node()).name();
            long entity = drawing.node(figure.node()).entity();
            boolean quiet = (figure instanceof ViewportFigure.OfLayer || drawing.isUnseen(figure))
                    && !selected.nodes().get(figure.node());
            if (name != null && !quiet && done.add(entity) && dots.find(entity) < 0) {
                // A name beneath one thing in a room full of pictures lies on another.
                MappedAspects mapped = drawing.node(figure.node()).mapped();
                boolean bare = mapped != null && drawing.node(figure.node()).sprite() == null;
                boolean art = figure instanceof ViewportFigure.OfDrawn
                        || (pictures
                                && !bare
                                && (drawing.node(figure.node()).sprite() != null
                                        || Math.min(
                                                                figure.bounds().width(),
                                                                figure.bounds().height())
                                                        * camera.zoom()
                                                < AREA_PIXELS));
                add(labels, camera, name, figure.bounds(), selected.nodes().get(figure.node()), art);
            }
        }
        // Among pictures, the name of a group or of a hidden thing would seem to belong to whatever lies there.
        drawing.markers().stream()
                .filter(i -> drawing.figures().isEmpty()
                        || isBareLeaf(drawing.node(i), i)
                        || selected.nodes().get(i))
                .filter(i -> drawing.node(i).name() != null
                        && dots.find(drawing.node(i).entity()) < 0)
                .forEach(i -> add(
                        labels,
                        camera,
                        drawing.node(i).name(),
                        drawing.node(i).icon().isEmpty()
                                ? drawing.origin(i)
                                : drawing.origin(i).grown(IconPainter.RADIUS / camera.zoom()),
                        selected.nodes().get(i),
                        drawing.drawn() != null));
        return labels;
    }

    private static boolean isBareLeaf(LevelNode node, int index) {
        return node.end() == index + 1 && node.sprite() == null && node.shape() == null;
    }

    private static void add(
            List<Label> labels,
            ViewportCamera camera,
            @Nullable String name,
            BoundingRect bounds,
            boolean selected,
            boolean art) {
        if (name != null && !name.isBlank()) {
            boolean point = bounds.width() == 0 && bounds.height() == 0;
            BoundingRect onScreen = bounds.through(camera.toScreen()).grown(point ? ShapeDrawing.PIN_RADIUS : 0);
            labels.add(new Label(name, onScreen, selected, point, art));
        }
    }

    private void place(Label label, ViewportCamera camera) {
        String text = oneLine(label.name, MAX_NAME_LENGTH);
        double width = width(text);
        BoundingRect of = label.of;
        // An area is named inside its corner, and a thing beneath itself.
        boolean area = Math.min(of.width(), of.height()) >= AREA_PIXELS;
        double left = Math.rint(area ? of.left() + GAP : of.centerX() - width / 2);
        double top = Math.rint(area ? of.top() + GAP : of.bottom() + GAP);
        BoundingRect box = new BoundingRect(left, top, left + width, top + HEIGHT);
        if (box.touches(camera.screen()) && taken.stream().noneMatch(box::touches)) {
            taken.add(box);
            write(text, box, label.selected ? ColorRole.SELECTED : ColorRole.TEXT, label.selected ? 0.92 : 0.7);
        }
    }

    /** Writes a line beside the pointer, kept inside the view. */
    public void tip(ViewportCamera camera, double x, double y, String line, ColorRole ink) {
        String text = oneLine(line, (int) Math.max(MAX_NAME_LENGTH, camera.width() / 8));
        double width = width(text);
        double left = Math.rint(Math.max(0, Math.min(x + 14, camera.width() - width - GAP)));
        double top = Math.rint(y + 18 + HEIGHT > camera.height() ? y - GAP - HEIGHT : y + 18);
        write(text, new BoundingRect(left, top, left + width, top + HEIGHT), ink, 0.96);
    }

    private void write(String text, BoundingRect box, ColorRole ink, double opacity) {
        g.setFill(palette.get(ColorRole.PAPER, opacity));
        g.fillRoundRect(box.left(), box.top(), box.width(), box.height(), 8, 8);
        g.setFont(FONT);
        g.setTextAlign(TextAlignment.LEFT);
        g.setTextBaseline(VPos.CENTER);
        g.setFill(palette.get(ink));
        g.fillText(text, box.left() + PADDING, box.centerY());
    }

    private double width(String text) {
        if (widths.size() > ViewportFrame.MAX_NAMES) {
            widths.clear();
        }
        return widths.computeIfAbsent(text, it -> {
            ruler.setText(it);
            return Math.ceil(ruler.getLayoutBounds().getWidth()) + 2 * PADDING;
        });
    }

    private static String oneLine(String text, int longest) {
        String line = text.replace('\n', ' ').replace('\r', ' ');
        return line.codePointCount(0, line.length()) <= longest
                ? line
                : line.substring(0, line.offsetByCodePoints(0, longest - 1)) + "…";
    }
}
