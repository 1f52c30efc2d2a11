package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.inspector.internal.server.wire.WireFrame;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * One POST on its own connection. The JDK's clients are unsuitable: {@code HttpURLConnection} cannot be interrupted
 * and {@code HttpClient} cannot time out a silent stream. Asking in HTTP/1.0 keeps the reply free of chunking.
 */
final class HttpPost implements Closeable {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_HEAD_CHARS = 16_384;
    private static final int HTTP_PORT = 80;

    private final URI url;
    private final Socket socket;
    private final InputStream in;

    private HttpPost(URI url, Socket socket) throws IOException {
        this.url = url;
        this.socket = socket;
        in = new BufferedInputStream(socket.getInputStream());
    }

    static HttpPost connect(URI url) throws IOException {
        // A channel's socket closes when its thread is interrupted.
        Socket socket = SocketChannel.open().socket();
        try {
            socket.setTcpNoDelay(true);
            int port = url.getPort() < 0 ? HTTP_PORT : url.getPort();
            socket.connect(new InetSocketAddress(url.getHost(), port), TIMEOUT_MILLIS);
            return new HttpPost(url, socket);
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    /**
     * Sends the body only once the server has shown that it is running. Otherwise an edit for a process that a debugger
     * has stopped would wait in the socket, and land long after it timed out.
     */
    void sendIfAwake(String suffix, byte[] body, WorldClient.Progress progress, Runnable sending) throws IOException {
        writeHead(suffix, body.length, "Expect: 100-continue\r\n");
        if (!awaitInput()) {
            throw stopped();
        }
        String head = readHead();
        if (head.startsWith("http/1.1 100")) {
            sending.run();
            WireFrame.write(body, socket.getOutputStream(), done -> progress.moved(done, body.length));
            head = readHead();
        }
        requireFrames(head);
    }

    /** Sends a small request, and leaves the reply to {@link #awaitInput} and {@link #openReply}. */
    void send(byte[] body) throws IOException {
        writeHead("", body.length, "");
        socket.getOutputStream().write(body);
    }

    void openReply() throws IOException {
        requireFrames(readHead());
    }

    WireFrame read(WorldClient.Progress progress) throws IOException {
        return WireFrame.read(in, progress::moved);
    }

    /** Returns whether any input arrived before the timeout. */
    boolean awaitInput() throws IOException {
        socket.setSoTimeout(TIMEOUT_MILLIS);
        try {
            in.mark(1);
            if (in.read() < 0) {
                throw new EOFException();
            }
            in.reset();
        } catch (SocketTimeoutException e) {
            return false;
        }
        socket.setSoTimeout(0);
        return true;
    }

    static RpcException stopped() {
        return RpcException.of(
                RpcErrorCode.NOT_TICKING,
                "the world is not reaching its sync point: its whole process is stopped, perhaps by a debugger");
    }

    private void writeHead(String suffix, int length, String extra) throws IOException {
        String head = "POST " + url.getRawPath() + suffix + " HTTP/1.0\r\nHost: " + url.getRawAuthority()
                + "\r\nAccept: " + WireFrame.MEDIA_TYPE + "\r\nContent-Length: " + length + "\r\n" + extra + "\r\n";
        socket.getOutputStream().write(head.getBytes(StandardCharsets.UTF_8));
    }

    private String readHead() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.length() < MAX_HEAD_CHARS && head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString().toLowerCase(Locale.ROOT);
    }

    private static void requireFrames(String head) throws ProtocolException {
        if (!head.contains("content-type: " + WireFrame.MEDIA_TYPE)) {
            throw new ProtocolException("the server at that address is not an Espalier inspector");
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
