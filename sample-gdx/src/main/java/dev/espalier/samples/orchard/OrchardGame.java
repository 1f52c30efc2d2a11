package dev.espalier.samples.orchard;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens the window on the menu, or with {@code --play} on the level. {@code --bugs} adds {@link OrchardAutumn}. */
public final class OrchardGame extends Game {
    static final int WIDTH = 640;
    static final int HEIGHT = 384;

    /** How fast the gardener walks, in tiles a second. */
    public static float walkSpeed = 5;

    /** The most apples that were picked in one level. */
    public static int bestScore;

    final boolean isAutumn;
    private final boolean skipsMenu;
    private @Nullable OrchardAssets assets;

    private OrchardGame(List<String> flags) {
        skipsMenu = flags.contains("--play");
        isAutumn = flags.contains("--bugs");
    }

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle("Orchard");
        configuration.setWindowedMode(WIDTH, HEIGHT);
        configuration.setForegroundFPS(30);
        configuration.setIdleFPS(30);
        configuration.disableAudio(true);
        var unused = new Lwjgl3Application(new OrchardGame(List.of(args)), configuration);
    }

    @Override
    public void create() {
        assets = new OrchardAssets();
        if (skipsMenu) {
            play();
        } else {
            showMenu();
        }
    }

    /** Starts the level anew. */
    public void play() {
        setScreen(new OrchardPlayScreen(this, Objects.requireNonNull(assets)));
    }

    public void showMenu() {
        setScreen(new OrchardMenuScreen(this, Objects.requireNonNull(assets)));
    }

    @Override
    public void dispose() {
        super.dispose();
        Objects.requireNonNull(assets).dispose();
    }
}
