package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "call",
        customSynopsis = "espalier call TARGET METHOD [PARAMS_JSON] [--world NAME]",
        description = {
            "Makes one protocol call, and prints its result as JSON.",
            TargetCommand.TARGET_HELP,
            "The method rpc.discover lists the others. PARAMS_JSON is an object, or - to read one from stdin."
        })
final class CallCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException {
        List<String> operands = operands("METHOD", "[PARAMS_JSON]");
        Value.Struct params = params(operands.size() > 1 ? operands.get(1) : "{}");
        try (WorldClient client = connect()) {
            out().println(client.call(EncodedCall.raw(operands.get(0), params)).join());
        } catch (CompletionException e) {
            if (e.getCause() instanceof RpcException refused) {
                throw new CommandFailedException(
                        refused.getMessage() + " (" + refused.reason() + ", code " + refused.code() + ")", e);
            }
            throw e;
        }
        return ExitCode.OK;
    }

    private Value.Struct params(String given) throws IOException {
        byte[] json = given.equals("-") ? System.in.readAllBytes() : given.getBytes(StandardCharsets.UTF_8);
        try {
            return JsonValueReader.parse(json).asStruct();
        } catch (ValueException e) {
            throw usageError("PARAMS_JSON: " + e.getMessage());
        }
    }
}
