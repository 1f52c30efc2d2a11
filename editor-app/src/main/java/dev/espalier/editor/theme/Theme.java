package dev.espalier.editor.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Objects;
import javafx.application.Application;
import javafx.scene.Scene;

/** The editor's colour schemes. */
public enum Theme {
    DARK,
    LIGHT;

    /** Switches every window to this theme. */
    public void apply() {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    /** Gives a scene the editor's own rules, which hold in both themes. */
    public static void style(Scene scene) {
        scene.getStylesheets().add(sheet(Theme.class, "editor.css"));
    }

    /** The address of a style sheet that lies beside a class. */
    public static String sheet(Class<?> owner, String name) {
        return Objects.requireNonNull(owner.getResource(name), name).toExternalForm();
    }
}
