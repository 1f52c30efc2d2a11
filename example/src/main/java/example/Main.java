package example;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.draw.Scenery;
import java.util.Arrays;

/** The game as it ships. It plays for a second of game time, and draws the level as text. */
public class Main implements Renderer {
    private static final int CELL = 16;
    /** A letter for each cell of art/sheet.png: grass, wall, guard and spear. */
    private static final String LETTERS = ".#G/";

    private final char[][] screen = new char[4][12];

    public static void main(String[] args) {
        Game game = new Game();
        Scenery scenery = Scenery.of(game.world);
        for (int frame = 0; frame < 60; frame++) {
            game.frame();
        }
        new Main().show(scenery);
    }

    private void show(Scenery scenery) {
        for (char[] row : screen) {
            Arrays.fill(row, ' ');
        }
        scenery.draw(new Area(1, 1, screen[0].length * CELL - 1, screen.length * CELL - 1), this);
        for (char[] row : screen) {
            System.out.println(row);
        }
    }

    @Override
    public int imageWidth(String image) {
        return LETTERS.length() * CELL;
    }

    @Override
    public int imageHeight(String image) {
        return CELL;
    }

    @Override
    public void draw(Piece piece) {
        int row = (int) piece.y(0.5, 0.5) / CELL;
        int column = (int) piece.x(0.5, 0.5) / CELL;
        screen[row][column] = LETTERS.charAt(piece.sourceX() / CELL);
    }
}
