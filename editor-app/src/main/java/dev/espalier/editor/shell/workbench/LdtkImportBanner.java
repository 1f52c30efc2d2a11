package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import org.kordamp.ikonli.feather.Feather;

/** Offers to import an LDtk project that was opened as one scene, until that scene has been saved. */
public final class LdtkImportBanner extends NoticeBanner {
    public LdtkImportBanner(FileDocument document, Runnable importLevels) {
        super("ldtk-banner");
        addButtons(
                Widgets.button(Feather.DOWNLOAD, "Import as Levels…", importLevels),
                Widgets.iconButton(Feather.X, "Keep it as one scene", () -> setShown(false)));
        say(
                "info",
                Feather.MAP,
                "This is the whole LDtk project as one new scene.",
                "Import it to get a file for each level, links between them, and its entities as prefabs.");
        document.title().subscribe(title -> setShown(document.stored() == null));
    }
}
