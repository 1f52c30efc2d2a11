package dev.espalier.editor.ui.theme;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Stop;
import javafx.scene.shape.StrokeLineCap;

/** The editor's logo: an espalier, which is a fruit tree trained flat in tiers and resembles a hierarchy. */
public final class EditorLogo {
    private static final double GRID = 64;
    private static final Color BRANCH = Color.web("#f0fff4");
    private static final Color FRUIT = Color.web("#ffd166");

    private EditorLogo() {}

    public static Canvas draw(double size) {
        Canvas canvas = new Canvas(size, size);
        canvas.setAccessibleText("Espalier");
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.scale(size / GRID, size / GRID);
        pen.setFill(new LinearGradient(
                0,
                0,
                1,
                1,
                true,
                CycleMethod.NO_CYCLE,
                new Stop(0, Color.web("#35b46a")),
                new Stop(1, Color.web("#0d6157"))));
        pen.fillRoundRect(0, 0, GRID, GRID, 28, 28);
        pen.setStroke(BRANCH);
        pen.setLineWidth(3.4);
        pen.setLineCap(StrokeLineCap.ROUND);
        pen.strokeLine(32, 55, 32, 13);
        for (int side : new int[] {-1, 1}) {
            branch(pen, side * 20, 46, 31);
            branch(pen, side * 11, 34, 20);
        }
        fruit(pen, 32, 12);
        return canvas;
    }

    /** The logo in the sizes that window managers ask for. */
    public static List<Image> icons() {
        SnapshotParameters clear = new SnapshotParameters();
        clear.setFill(Color.TRANSPARENT);
        return IntStream.of(16, 32, 48, 128)
                .<Image>mapToObj(size -> draw(size).snapshot(clear, null))
                .toList();
    }

    private static void branch(GraphicsContext pen, double reach, double from, double to) {
        pen.beginPath();
        pen.moveTo(32, from);
        pen.arcTo(32 + reach, from, 32 + reach, to, 8);
        pen.lineTo(32 + reach, to);
        pen.stroke();
        fruit(pen, 32 + reach, to);
    }

    private static void fruit(GraphicsContext pen, double x, double y) {
        pen.setFill(FRUIT);
        pen.fillOval(x - 4.2, y - 4.2, 8.4, 8.4);
    }
}
