#include "android/courier.h"

#define ANSWER_TIME (10 * SM_SECOND)
#define LOOK_INTERVAL (20 * SM_MS)
#define RETRY_INTERVAL SM_SECOND
#define CLOCK_INTERVAL SM_MINUTE

struct sm_pending_mark {
    enum sm_scene_edge edge;
    char *name;
    int64_t taken_at;
};

static void write_by_reckoning(struct sm_courier *courier, const struct sm_pending_mark *parcel)
{
    sm_write(courier->writer,
             &(struct sm_record){SM_RECORD_SCENE,
                                 sm_agent_link_phone_time(courier->link, parcel->taken_at),
                                 .scene = {parcel->name, parcel->edge}});
}

static void hang_up(struct sm_courier *courier)
{
    sm_stream_close(courier->connection);
    courier->connection = NULL;
    courier->answers.len = 0;
    SM_EACH (parcel, &courier->unanswered) {
        write_by_reckoning(courier, parcel);
        free(parcel->name);
    }
    courier->unanswered.count = 0;
}

/* Ahead of need, so that a mark takes one trip down the cable. */
static void keep_connected(struct sm_courier *courier)
{
    if (courier->connection || sm_now() < courier->connect_after)
        return;
    struct sm_agent_link_state link = sm_agent_link_get(courier->link);
    if (!link.connected)
        return;
    struct sm_error ignored;
    courier->connection = sm_agent_connect(&link.agent, sm_after(ANSWER_TIME), &ignored);
    courier->connect_after = sm_after(RETRY_INTERVAL);
}

bool sm_courier_open(struct sm_courier *courier, struct sm_agent_link *link,
                     struct sm_writer *writer, const char *group)
{
    const struct sm_adb *adb = &sm_agent_link_get(link).agent.device->adb;
    *courier = (struct sm_courier){link, writer, sm_mark_listen(group), .serial = adb->serial};
    if (!courier->listener)
        return false;
    courier->server_address = sm_adb_server_address(&adb->server);
    courier->compare_after = sm_after(CLOCK_INTERVAL);
    keep_connected(courier);
    return true;
}

static void take_answers(struct sm_courier *courier, int64_t deadline)
{
    enum sm_io io = sm_stream_read(courier->connection, &courier->answers, deadline);
    struct sm_text rest = sm_buffer_text(&courier->answers);
    struct sm_pending_mark *first = courier->unanswered.items;
    while (courier->unanswered.count && sm_text_cut(rest, "\n", NULL, &rest)) {
        free(first->name);
        memmove(first, first + 1, --courier->unanswered.count * sizeof *first);
    }
    sm_buffer_consume(&courier->answers, courier->answers.len - rest.len);
    if (io == SM_IO_CLOSED ||
        (courier->unanswered.count && sm_now() - first->taken_at > ANSWER_TIME))
        hang_up(courier);
}

static void carry(struct sm_courier *courier, struct sm_mark mark)
{
    sm_vector_push(&courier->unanswered,
                   (struct sm_pending_mark){mark.edge, sm_strdup(mark.name), sm_now()});
    struct sm_buffer command = {0};
    sm_mark_command(&command, mark);
    if (!courier->connection || sm_stream_write(courier->connection, command.data, command.len,
                                                sm_after(ANSWER_TIME)) != SM_IO_OK)
        hang_up(courier);
    sm_buffer_destroy(&command);
}

/* The two clocks drift apart by seconds a day, and the phone's stands still while it sleeps. */
static void compare_clocks(struct sm_courier *courier)
{
    if (!courier->connection || courier->unanswered.count || sm_now() < courier->compare_after)
        return;
    courier->compare_after = sm_after(CLOCK_INTERVAL);
    int64_t now;
    struct sm_error ignored;
    if (sm_agent_ask(courier->connection, "status\n", sm_after(ANSWER_TIME), &now, &ignored))
        sm_agent_link_set_time(courier->link, now);
    else
        hang_up(courier);
}

void sm_courier_serve(struct sm_courier *courier)
{
    struct sm_mark_address self = {.server = courier->server_address, .serial = courier->serial};
    struct sm_buffer storage = {0};
    struct sm_mark mark;
    if (sm_mark_receive(courier->listener, self, sm_after(LOOK_INTERVAL), &storage, &mark))
        carry(courier, mark);
    sm_buffer_destroy(&storage);
    if (courier->connection)
        take_answers(courier, 0);
    compare_clocks(courier);
    keep_connected(courier);
}

void sm_courier_close(struct sm_courier *courier)
{
    sm_listener_close(courier->listener);
    while (courier->unanswered.count)
        take_answers(courier, sm_after(LOOK_INTERVAL));
    hang_up(courier);
    sm_vector_destroy(&courier->unanswered);
    sm_buffer_destroy(&courier->answers);
    free(courier->server_address);
}
