package dev.espalier.editor.shell.start;

import dev.espalier.editor.game.attach.SampleRunner;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A picture button for each sample. */
final class SampleCards {
    private static final int WIDTH = 240;
    private static final int HEIGHT = 84;
    private static final List<Color> HUES =
            List.of(Color.web("#58a6ff"), Color.web("#3fb950"), Color.web("#ffd166"), Color.web("#bc8cff"));

    private final SampleRunner samples;

    private SampleCards(SampleRunner samples) {
        this.samples = samples;
    }

    static Node row(SampleRunner samples) {
        SampleCards cards = new SampleCards(samples);
        return new HBox(
                14,
                cards.card("dungeon", "A small game to edit as it plays.", List.of(), SampleCards::dungeon),
                cards.card(
                        "swarm", "100,000 entities on the move.", List.of("--entities", "100000"), SampleCards::swarm),
                cards.card("showcase", "Every kind of field there is.", List.of(), SampleCards::showcase));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The runner reports a failure.
    private Button card(String name, String about, List<String> flags, Consumer<GraphicsContext> painter) {
        Canvas canvas = new Canvas(WIDTH, HEIGHT);
        painter.accept(canvas.getGraphicsContext2D());
        Label verb = Widgets.label("Start", "row-verb");
        VBox words = new VBox(
                2,
                new HBox(Widgets.label(name, "row-name"), Widgets.spacer(), verb),
                Widgets.label(about, "muted", "row-detail"));
        VBox content = new VBox(
                Widgets.styled(new StackPane(canvas), "sample-picture"), Widgets.styled(words, "sample-words"));
        Button card = Widgets.styled(new Button(null, content), "sample-card");
        content.prefWidthProperty().bind(card.widthProperty().subtract(2));
        card.setId("sample-" + name);
        card.setAccessibleText("Start the " + name + " sample");
        Widgets.stretch(card);
        card.setOnAction(event -> {
            card.setDisable(true);
            verb.setText("Starting…");
            samples.start(name, flags).whenComplete((attached, failure) -> {
                card.setDisable(false);
                verb.setText("Start");
            });
        });
        return card;
    }

    private static void dungeon(GraphicsContext pen) {
        List<String> plan = List.of(
                "########    ########",
                "#......######....m.#",
                "#.k.......D........#",
                "#...h..######..m...#",
                "#......#    #.....k#",
                "########    ########");
        for (int y = 0; y < plan.size(); y++) {
            for (int x = 0; x < plan.get(y).length(); x++) {
                char tile = plan.get(y).charAt(x);
                if (tile != ' ') {
                    pen.setFill(Color.web(tile == '#' ? "#4b5670" : tile == 'D' ? "#b07a3c" : "#1e2536"));
                    pen.fillRoundRect(x * 12, y * 12 + 6, 11, 11, 3, 3);
                }
                if ("hmk".indexOf(tile) >= 0) {
                    pen.setFill(Color.web(tile == 'h' ? "#58a6ff" : tile == 'm' ? "#f85149" : "#ffd166"));
                    pen.fillOval(x * 12 + 1.5, y * 12 + 7.5, 8, 8);
                }
            }
        }
    }

    private static void swarm(GraphicsContext pen) {
        Random random = new Random(7);
        for (int i = 0; i < 900; i++) {
            double along = random.nextDouble();
            double spread = 9 * Math.sin(along * Math.PI) + 1;
            double y = HEIGHT / 2.0 + 16 * Math.sin(along * 7) + random.nextGaussian() * spread;
            pen.setFill(Color.hsb(150 + along * 130, 0.6, 1, 0.35 + random.nextDouble() * 0.6));
            pen.fillOval(along * WIDTH, y, 2, 2);
        }
    }

    private static void showcase(GraphicsContext pen) {
        for (int row = 0; row < 3; row++) {
            double y = 20 + row * 22;
            double filled = 40 + (row * 53 + 30) % 70;
            pen.setFill(Color.web("#4b5670"));
            pen.fillRoundRect(16, y - 3, 46 - row * 8, 6, 6, 6);
            pen.fillRoundRect(74, y - 2, 120, 4, 4, 4);
            pen.setFill(HUES.get(row));
            pen.fillRoundRect(74, y - 2, filled, 4, 4, 4);
            pen.fillOval(69 + filled, y - 5, 10, 10);
            pen.setFill(HUES.get(row + 1));
            pen.fillRoundRect(208, y - 7, 16, 14, 5, 5);
        }
    }
}
