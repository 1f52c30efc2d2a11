package example;

import dev.espalier.inspector.Inspector;

public class Develop {
    public static void main(String[] args) throws InterruptedException {
        Game game = new Game();
        Inspector.attach(game.world); // the world is now on the editor's start page
        while (true) {
            game.frame();
            Thread.sleep(16);
        }
    }
}
