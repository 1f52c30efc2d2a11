package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.editor.document.project.FileStamp;
import java.nio.file.Path;
import java.util.Locale;

/** One file of a project, as it was when the folder was read. */
public record AssetFile(FileStamp stamp, Kind kind) {
    public static final String SCENE_ENDING = ".scene.json";
    public static final String PREFAB_FOLDER = "prefabs";

    /** The kind of a file, as determined from its name. */
    public enum Kind {
        SCENE,
        TILESET,
        IMAGE,
        OTHER;

        public static Kind of(Path file) {
            String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
            if (name.endsWith(SCENE_ENDING)) {
                return SCENE;
            }
            if (name.endsWith(TilesetFiles.ENDING)) {
                return TILESET;
            }
            return name.matches(".*\\.(png|jpe?g|gif|bmp)") ? IMAGE : OTHER;
        }

        public boolean holdsLinks() {
            return this == SCENE || this == TILESET;
        }

        public boolean canBePlaced() {
            return this == SCENE || this == IMAGE;
        }
    }

    public Path file() {
        return stamp.file();
    }

    public String title() {
        return kind == Kind.SCENE ? stem(file()) : String.valueOf(file().getFileName());
    }

    /** A file's name without its extension, such as {@code bat}. */
    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)(\\.(scene|tileset))?\\.[^.]*$", "");
    }

    /** The relative path from a folder to a file, with {@code /} as the separator. */
    public static String within(Path folder, Path file) {
        return folder.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
    }

    /** Whether a file is in a prefab folder, at any depth below the project's folder. */
    public static boolean isAmongPrefabs(Path folder, Path file) {
        return ("/" + within(folder, file)).toLowerCase(Locale.ROOT).contains("/" + PREFAB_FOLDER + "/");
    }
}
