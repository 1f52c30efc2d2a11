package dev.espalier.samples.dungeon.window;

import dev.espalier.ecs.level.Sprite;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Mood;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;

/** Draws the health bar, the keys, the score, the help and any banner. */
final class HudPainter {
    private static final String HELP = "WASD: move    Space: attack    R: new round";
    private static final Color PANEL = Color.web("#0d0b16", 0.85);
    private static final Color TEXT = Color.web("#f4f4f0");
    private static final Color GOLD = Color.web("#ffd95a");
    private static final Color DANGER = Color.web("#e0434c");
    private static final double BAR_WIDTH = 140;
    /** The text is laid out for this width, and shrinks in a narrower window. */
    private static final double FULL_WIDTH = 420;

    private final Font small = Font.font("Monospaced", 14);
    private final Font bold = Font.font("Monospaced", FontWeight.BOLD, 15);
    private final Font large = Font.font("Monospaced", FontWeight.BOLD, 20);
    private final GraphicsContext g;
    private final SpriteImageCache pictures;

    HudPainter(GraphicsContext g, SpriteImageCache pictures) {
        this.g = g;
        this.pictures = pictures;
    }

    void paint(DungeonFrame frame, double width, double height) {
        double scale = Math.min(1, width / FULL_WIDTH);
        g.save();
        g.scale(scale, scale);
        paintFullSize(frame, width / scale, height / scale);
        g.restore();
    }

    private void paintFullSize(DungeonFrame frame, double width, double height) {
        DungeonFrame.Player player = frame.player();
        Health health = player == null ? null : player.health();
        if (health != null && Mood.of(health) != Mood.BOLD) {
            redden(1 - health.share(), width, height);
        }
        g.setFill(PANEL);
        g.fillRect(0, 0, width, 44);
        g.fillRect(0, height - 28, width, 28);
        if (health != null) {
            healthBar(health);
        }
        List<Sprite> keys = player == null ? List.of() : player.keys();
        for (int i = 0; i < keys.size(); i++) {
            Image key = pictures.of(keys.get(i));
            if (key != null) {
                g.drawImage(key, 12 + 34.0 * i, 46, 32, 32);
            }
        }
        text("Round " + frame.round() + "   Score " + frame.score(), bold, GOLD, TextAlignment.RIGHT, width - 14, 22);
        text(HELP, small, TEXT, TextAlignment.CENTER, width / 2, height - 14);
        if (!frame.banner().isEmpty()) {
            g.setFill(PANEL);
            g.fillRect(0, height - 110, width, 48);
            text(frame.banner(), large, GOLD, TextAlignment.CENTER, width / 2, height - 86);
        }
    }

    /** The edges of the view close in as health runs out. */
    private void redden(double hurt, double width, double height) {
        for (int band = 0; band < 6; band++) {
            double inset = 6 + 12.0 * band;
            g.setStroke(DANGER.deriveColor(0, 1, 1, hurt * hurt * (6 - band) / 9));
            g.setLineWidth(12);
            g.strokeRect(inset, 44 + inset, width - 2 * inset, height - 72 - 2 * inset);
        }
    }

    private void healthBar(Health health) {
        Mood mood = Mood.of(health);
        Color color = mood == Mood.BOLD ? Color.web("#3d9a50") : mood == Mood.WORRIED ? Color.web("#c9791d") : DANGER;
        g.setFill(Color.web("#566178"));
        g.fillRect(12, 10, BAR_WIDTH + 4, 24);
        g.setFill(Color.web("#1a1423"));
        g.fillRect(14, 12, BAR_WIDTH, 20);
        g.setFill(color);
        g.fillRect(14, 12, Math.rint(BAR_WIDTH * health.share()), 20);
        text(health.hp + " / " + health.max, bold, TEXT, TextAlignment.CENTER, 14 + BAR_WIDTH / 2, 22);
        text(mood.name(), bold, SpriteImageCache.color(mood.tint()), TextAlignment.LEFT, BAR_WIDTH + 30, 22);
    }

    private void text(String text, Font font, Color color, TextAlignment alignment, double x, double y) {
        g.setFont(font);
        g.setFill(color);
        g.setTextAlign(alignment);
        g.setTextBaseline(VPos.CENTER);
        g.fillText(text, x, y, alignment == TextAlignment.CENTER ? 2 * x - 16 : Double.MAX_VALUE);
    }
}
