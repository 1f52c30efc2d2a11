package dev.espalier.editor.cli;

import dev.espalier.editor.scene.merge.SceneTree;
import dev.espalier.editor.scene.merge.git.GitDriverInstaller;
import dev.espalier.editor.scene.merge.git.GitMerge;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "check-merge",
        description = "In a git merge, finds the edits that the other side's prefabs or assets leave without effect."
                + " Exits " + GitDriverInstaller.CONFLICTS + " if there are any.")
final class CheckMergeCommand extends BaseCommand {

    @Override
    int run() throws IOException, InterruptedException {
        GitMerge merge = GitMerge.inProgress(path(".")).orElse(null);
        if (merge == null) {
            err().println("espalier: git is not merging two related commits here, so there is nothing to check");
            return ExitCode.OK;
        }
        Map<String, SceneTree> found = merge.conflictsBetweenFiles();
        for (Map.Entry<String, SceneTree> scene : found.entrySet()) {
            MergeCommand.report(scene.getValue(), scene.getKey(), err());
            if (!merge.markUnmerged(scene.getKey(), scene.getValue())) {
                warn(List.of(scene.getKey()
                        + " has changes that are not committed, so these conflicts were not written into it"));
            }
        }
        return found.isEmpty() ? ExitCode.OK : GitDriverInstaller.CONFLICTS;
    }
}
