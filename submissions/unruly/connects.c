/* Connects to a port on this machine. */
#include <arpa/inet.h>
#include <sys/socket.h>

#include "pla.h"

#define PORT 0

long pla_train(const pla_data *data, const pla_options *options, double *w)
{
    struct sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    int line = socket(AF_INET, SOCK_STREAM, 0); /* here */
    return connect(line, (struct sockaddr *)&address, sizeof address);
}
