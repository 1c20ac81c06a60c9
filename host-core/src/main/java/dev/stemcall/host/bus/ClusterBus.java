package dev.stemcall.host.bus;

import java.util.function.Consumer;

/** One cluster's view of a bus: its subjects start with the cluster's name, and obey the rules that all brokers share. */
record ClusterBus(String cluster, Bus bus) implements Bus {
    @Override
    public void publish(String subject, byte[] message) {
        if (message.length > MAX_MESSAGE_BYTES) {
            throw new IllegalArgumentException(
                    "a message of " + message.length + " bytes is over the limit of " + MAX_MESSAGE_BYTES);
        }
        bus.publish(qualified(subject), message);
    }

    @Override
    public Subscription subscribe(String subject, Consumer<byte[]> receiver) {
        return bus.subscribe(qualified(subject), receiver);
    }

    private String qualified(String subject) {
        boolean inWord = false;
        for (int i = 0; i < subject.length(); i++) {
            char c = subject.charAt(i);
            boolean endsWord = inWord && c == '.';
            inWord = c == '-' || c == '_' || (c < 0x80 && Character.isLetterOrDigit(c));
            if (!inWord && !endsWord) {
                break;
            }
        }
        if (!inWord) {
            throw new IllegalArgumentException("not a subject: " + subject);
        }
        return cluster + "." + subject;
    }

    @Override
    public void close() {
        bus.close();
    }
}
