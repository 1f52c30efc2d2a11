package dev.espalier.editor.cli;

import dev.espalier.editor.shell.app.EditorLauncher;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Opens the editor, or explains why this machine cannot show a window. */
final class DisplayCheck {
    private static final String ADVICE = "These commands need neither a display nor GTK: demo, sample --headless, ps, "
            + "call, query, pack, graft, info, validate and convert. See 'espalier --help'.";

    private DisplayCheck() {}

    /** Why no window can open, or null if one can. Starts JavaFX unless there is plainly no display. */
    static @Nullable String unavailableReason() {
        String lacking = System.getProperty("espalier.javafx.missing");
        if (lacking != null && ModuleLayer.boot().findModule("javafx.controls").isEmpty()) {
            return "this copy of Espalier has no JavaFX for " + lacking + " (use a JDK that includes JavaFX)";
        }
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        boolean usesX11 = !system.startsWith("windows")
                && !system.startsWith("mac")
                && System.getProperty("glass.platform") == null;
        String display = System.getenv("DISPLAY");
        if (usesX11 && (display == null || display.isBlank())) {
            return "there is no display (DISPLAY is not set"
                    + (System.getenv("WAYLAND_DISPLAY") == null ? ")" : "; on Wayland the editor needs XWayland)");
        }
        try {
            Editors.startToolkit();
            return null;
        } catch (RuntimeException | LinkageError e) {
            String said = messages(e);
            if (said.contains("DISPLAY")) {
                return "there is no display (nothing answers at DISPLAY=" + display + ")";
            }
            return said.toLowerCase(Locale.ROOT).contains("gtk")
                    ? "GTK 3 is missing (install libgtk-3-0, or your system's gtk3 package)"
                    : "JavaFX did not start (" + said + ")";
        }
    }

    private static String messages(Throwable e) {
        return e.getCause() == null ? String.valueOf(e.getMessage()) : e.getMessage() + ": " + messages(e.getCause());
    }

    static void open(Runnable editor) {
        require();
        editor.run();
    }

    /** Fails the command unless a window can open. */
    static void require() {
        String obstacle = unavailableReason();
        if (obstacle != null) {
            throw new CommandFailedException("cannot open the editor: " + obstacle + ".\n" + ADVICE);
        }
    }

    /** A class of its own, so that JavaFX is loaded only when a window is wanted. */
    static final class Editors {
        private Editors() {}

        static void startToolkit() {
            EditorLauncher.startToolkit();
        }

        static void openFiles(List<Path> files) {
            EditorLauncher.openFiles(files);
        }

        static void inspect(String url, @Nullable Process sample) {
            EditorLauncher.inspect(url, sample);
        }
    }
}
